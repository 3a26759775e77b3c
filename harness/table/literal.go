package table

import (
	"cmp"
	"errors"
	"strings"
)

// quotesAreText reports whether a file was written without regard to quoting,
// as tab-separated files often are. Then every line is as wide as the header,
// and some cell has a mark that quotes nothing. Read as CSV, two such marks
// would silently join the rows between them.
func (t *text) quotesAreText(header candidate) (bool, error) {
	if !t.hasQuotes || t.standard || header.separator == spaces {
		return false, nil
	}
	width := 0
	stray := 0
	even := true
	lone := false
	escaped := 0
	err := t.eachLine(func(number int, line string) error {
		if number < header.line || strings.TrimSpace(line) == "" {
			return nil
		}
		cells := strings.Count(line, string(header.separator)) + 1
		if number == header.line {
			width = cells
		} else if cells != width {
			even = false
			return errEnd
		}
		for cell := range strings.SplitSeq(line, string(header.separator)) {
			// CSV allows no space between a closing mark and the separator.
			cell = strings.TrimLeft(cell, " ")
			if strings.Contains(cell, `"`) && Unquote(cell) == cell {
				if escaped == 0 && strings.Contains(cell, `\"`) && quotedWithBackslashes(cell) {
					escaped = number
				}
				stray = cmp.Or(stray, number)
				lone = lone || strings.TrimSpace(cell) == `"`
			}
		}
		return nil
	})
	switch {
	case err != nil || !even || stray == 0:
		return false, err
	case escaped == stray:
		return false, backslashError(t.Name, escaped)
	case lone || header.separator == '\t':
		return true, nil
	}
	literal, err := t.breaksCSV(header)
	if err == nil && !literal && width > 1 {
		err = Errorf(t.Name, stray, `a quotation mark here may open a cell of several lines, or be part of the text, `+
			`since each of those lines also looks like a row; `+
			`write a mark in the text twice, within a quoted cell, or save the table as xlsx or JSON Lines`)
	}
	return literal, err
}

func (t *text) breaksCSV(header candidate) (bool, error) {
	chunks, err := t.readCSV(header)
	for err == nil {
		var rows rows
		if rows, err = chunks.next(); errors.Is(err, errEnd) {
			return false, nil
		}
		for err == nil {
			if _, _, fault := rows.next(nil); errors.Is(fault, errEnd) {
				break
			} else if fault != nil {
				return true, nil //nolint:nilerr // the fault is the answer
			}
		}
	}
	return false, err
}

// Unquote returns the text of a cell that is properly quoted, and any other as it is.
func Unquote(cell string) string {
	if len(cell) < 2 || cell[0] != '"' || cell[len(cell)-1] != '"' {
		return cell
	}
	inside := cell[1 : len(cell)-1]
	if strings.Count(inside, `"`) != 2*strings.Count(inside, `""`) {
		return cell
	}
	return strings.ReplaceAll(inside, `""`, `"`)
}

func split(line string, separator rune) []string {
	var cells []string
	if separator == spaces {
		cells = strings.Fields(line)
	} else {
		cells = strings.Split(line, string(separator))
	}
	for i, cell := range cells {
		cells[i] = Unquote(strings.TrimSpace(cell))
	}
	return cells
}

func (t *text) splitLines(header candidate) (*chunks, error) {
	//nolint:unparam // Other formats' lines can fail.
	parse := func(_ int, line string) ([]string, error) { return split(line, header.separator), nil }
	return t.chunksBelow(header.line, false, func(chunk string, above int) rows {
		return &lineRows{chunk, above, parse}
	})
}
