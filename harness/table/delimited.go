package table

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
)

// spaces as a separator stands for any run of white space, as people type it.
const spaces = ' '

func (r *Reader) openText(wanted func(Header) bool) error {
	t, err := r.content.checkText()
	if err != nil {
		return err
	}
	r.SizeHint = t.lines
	top, err := t.top(maxTitleRows + 1)
	if err != nil {
		return err
	}
	if len(top) > 0 && startsJSON(strings.TrimSpace(top[0].text)) {
		return r.openJSON(t, top, wanted)
	}
	candidates := headerCandidates(top, wanted)
	if objects := objectsBelowTitle(top, candidates, wanted); objects != nil {
		return r.openJSONLines(t, objects, wanted)
	}
	header, err := r.chooseHeader(candidates, wanted)
	if err != nil {
		return err
	}
	r.fitHeader(top, header.separator)
	r.Numbers.DecimalComma = header.separator == ';'
	literal, err := t.quotesAreText(header)
	switch {
	case err != nil:
	case literal || header.separator == spaces && !quotedWithSpaces(top[0].text):
		r.chunks, err = t.splitLines(header)
	default:
		r.chunks, err = t.readCSV(header)
	}
	return err
}

type numberedLine struct {
	number int
	text   string
}

// top returns the first lines that are not blank.
func (t *text) top(count int) ([]numberedLine, error) {
	var top []numberedLine
	size := 0
	err := t.eachLine(func(number int, line string) error {
		if strings.TrimSpace(line) != "" {
			top = append(top, numberedLine{number, line})
			size += len(line)
		}
		if len(top) == count || size > MaxCell {
			return errEnd
		}
		return nil
	})
	return top, err
}

// headerCandidates splits each line at each separator, the widest reading first. One
// that leaves a tab inside a name comes last.
func headerCandidates(top []numberedLine, wanted func(Header) bool) []candidate {
	var candidates []candidate
	for _, line := range top {
		start := len(candidates)
		for _, separator := range ",\t;|" {
			if separator != ',' && !strings.ContainsRune(line.text, separator) {
				continue
			}
			if header := newHeader(splitTopLine(line.text, separator)); len(header) > 0 {
				candidates = append(candidates, candidate{header, line.number, separator})
			}
		}
		slices.SortStableFunc(candidates[start:], func(a, b candidate) int {
			return cmp.Compare(b.header.width(), a.header.width())
		})
	}
	// Any title has spaces in it, so they are the last resort.
	if _, found := choose(candidates, wanted); !found && len(top) > 0 && !strings.ContainsAny(top[0].text, ",\t;|") {
		if header := newHeader(splitTopLine(top[0].text, spaces)); wanted(header) {
			return []candidate{{header, top[0].number, spaces}}
		}
	}
	return candidates
}

// splitTopLine splits a line before it is known whether the file keeps to the rules of CSV.
func splitTopLine(line string, separator rune) []string {
	// A line past the limit is refused, so more of it is not worth splitting.
	line = line[:min(len(line), MaxCell)]
	if separator == spaces && !quotedWithSpaces(line) {
		return split(line, spaces)
	}
	reader := newCSV(strings.NewReader(line), separator)
	reader.LazyQuotes = true
	cells, _ := reader.Read() // with LazyQuotes only a blank line fails
	return cells
}

// quotedWithSpaces reports whether a line is like those of R's write.table: CSV, with a space for the comma.
func quotedWithSpaces(line string) bool { return strings.HasPrefix(line, `"`) }

func (h Header) width() int {
	if slices.ContainsFunc(h, func(name string) bool { return strings.Contains(name, "\t") }) {
		return 0
	}
	return len(h)
}

func newCSV(r io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.ReuseRecord = true
	return reader
}

func (t *text) readCSV(header candidate) (*chunks, error) {
	return t.chunksBelow(header.line, t.hasQuotes, func(chunk string, above int) rows {
		if header.separator != spaces && !strings.Contains(chunk, `"`) {
			return &plainRows{rest: chunk, line: above, separator: byte(header.separator)}
		}
		reader := newCSV(strings.NewReader(chunk), header.separator)
		// This lets a quoted cell follow a space, but would also swallow tabs.
		reader.TrimLeadingSpace = header.separator != '\t'
		return &csvRows{t.Name, chunk, reader, above}
	})
}

type csvRows struct {
	file   string
	chunk  string
	reader *csv.Reader
	above  int
}

func (c *csvRows) next([]int) ([]string, int, error) {
	cells, err := c.reader.Read()
	if err != nil {
		return nil, 0, c.explain(err)
	}
	line, _ := c.reader.FieldPos(0)
	return cells, c.above + line, nil
}

// explain knows the two errors that reading from memory can give.
func (c *csvRows) explain(err error) error {
	var parse *csv.ParseError
	if !errors.As(err, &parse) {
		return errEnd
	}
	lines := strings.SplitN(c.chunk, "\n", parse.StartLine+1)
	if errors.Is(err, csv.ErrQuote) && strings.Contains(lines[parse.StartLine-1], `\"`) {
		return backslashError(c.file, c.above+parse.StartLine)
	}
	return Errorf(c.file, c.above+parse.StartLine,
		`a quotation mark is out of place or never closed; `+
			`put the whole cell in quotation marks and double those inside it, as in "a ""b"" c"`)
}
