package table

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	errorReason = "holds a spreadsheet's error, such as #N/A; mend the formula, or put a value in its place"
	staleReason = "holds a formula that has not been calculated; write values, or recalculate and save the " +
		"workbook in a spreadsheet program"
)

// sheetMarks is what a sheet says of its cells beside their values. excelize
// gives it only by holding the whole sheet, at many times its size.
type sheetMarks struct {
	// flaws are by line.
	flaws map[int][]flaw
	// merges are by column, from the top down.
	merges map[int][]merge
}

// merge is a cell that spans the lines from top to bottom.
type merge struct {
	top, bottom int
	value       string
}

// sheetCell is a <c> element.
type sheetCell struct {
	Name    string    `xml:"r,attr"`
	Type    string    `xml:"t,attr"`
	Formula *struct{} `xml:"f"`
	Value   *string   `xml:"v"`
}

// reason says why the cell has no value to read, or is empty. Libraries that
// write formulas store no result, or 0 and a request to calculate them all.
func (c sheetCell) reason(allStale bool) string {
	switch {
	case c.Formula != nil && (allStale || c.Value == nil || *c.Value == "" && c.Type != "str"):
		return staleReason
	case c.Type == "e":
		return errorReason
	}
	return ""
}

// readSheetMarks also refuses broken XML, which excelize would take for the end of the rows. So no sheet may skip it.
func readSheetMarks(book *excelize.File, archive fs.FS, sheet string) (sheetMarks, error) {
	marks := sheetMarks{flaws: map[int][]flaw{}, merges: map[int][]merge{}}
	calculation, err := book.GetCalcProps()
	if err != nil {
		return marks, err
	}
	part, err := openSheet(book, archive, sheet)
	if err != nil {
		return marks, err
	}
	defer part.Close()
	decoder := xml.NewDecoder(part)
	decoder.CharsetReader = book.CharsetReader
	err = marks.read(decoder, calculation.FullCalcOnLoad != nil && *calculation.FullCalcOnLoad)
	for _, merges := range marks.merges {
		slices.SortFunc(merges, func(a, b merge) int { return cmp.Compare(a.top, b.top) })
	}
	return marks, err
}

func openSheet(book *excelize.File, archive fs.FS, sheet string) (fs.File, error) {
	listing, err := fs.ReadFile(archive, "xl/_rels/workbook.xml.rels")
	if err != nil {
		return nil, err
	}
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		}
	}
	if err := xml.Unmarshal(listing, &links); err != nil {
		return nil, err
	}
	id := book.WorkBook.Sheets.Sheet[slices.Index(book.GetSheetList(), sheet)].ID
	for _, link := range links.Relationship {
		if link.ID != id {
			continue
		}
		if fromRoot, isAbsolute := strings.CutPrefix(link.Target, "/"); isAbsolute {
			return archive.Open(fromRoot)
		}
		return archive.Open(path.Join("xl", link.Target))
	}
	return nil, fs.ErrNotExist
}

func (m sheetMarks) read(decoder *xml.Decoder, allStale bool) error {
	// A row or cell that does not give its place follows the one before.
	line, column := 0, 0
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		switch element, _ := token.(xml.StartElement); element.Name.Local {
		case "row":
			number, _ := strconv.Atoi(attribute(element, "r"))
			line = cmp.Or(number, line+1)
			column = 0
		case "c":
			var cell sheetCell
			if err := decoder.DecodeElement(&cell, &element); err != nil {
				return err
			}
			named, _, _ := excelize.CellNameToCoordinates(cell.Name)
			column = cmp.Or(max(named, 0), column+1)
			if reason := cell.reason(allStale); reason != "" {
				m.flaws[line] = append(m.flaws[line], flaw{column - 1, reason})
			}
		case "mergeCell":
			m.addMerge(attribute(element, "ref"))
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

// addMerge keeps only the first column of a range. A cell that spans columns
// is a heading or a remark, and must not become the label beside it.
func (m sheetMarks) addMerge(cells string) {
	first, last, _ := strings.Cut(cells, ":")
	column, top, firstErr := excelize.CellNameToCoordinates(first)
	_, bottom, lastErr := excelize.CellNameToCoordinates(last)
	if firstErr == nil && lastErr == nil && bottom > top {
		m.merges[column-1] = append(m.merges[column-1], merge{top: top, bottom: bottom})
	}
}

// apply empties a row's flawed cells, and fills in those of the columns that
// are merged with one above. Rows must come in order, and from below the header.
func (m sheetMarks) apply(cells []string, line int, columns []int) []string {
	for _, f := range m.flaws[line] {
		if f.column < len(cells) {
			cells[f.column] = ""
		}
	}
	if len(m.merges) == 0 || blank(cells) {
		return cells
	}
	for _, column := range columns {
		merges := m.merges[column]
		for len(merges) > 0 && merges[0].bottom < line {
			merges = merges[1:]
			m.merges[column] = merges
		}
		if len(merges) == 0 || merges[0].top > line {
			continue
		}
		cells = append(cells, make([]string, max(0, column+1-len(cells)))...)
		if merges[0].top == line {
			merges[0].value = cells[column]
		}
		cells[column] = merges[0].value
	}
	return cells
}
