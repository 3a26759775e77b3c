package table

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"heldout/harness/phrase"
)

// Lines is a file that has one value a line, and no separators. Commas and quotation marks are part of the values.
type Lines struct {
	Name string
	// Values holds every line, blank ones too, without the spaces round it.
	Values []string
}

// ReadLines reads a whole file. With EachValue a file need not be kept.
func ReadLines(src Source) (Lines, error) {
	lines := Lines{Name: src.Name}
	err := EachValue(src, func(_ int, value string) error {
		lines.Values = append(grown(lines.Values, 1, 0), value)
		return nil
	})
	return lines, err
}

// EachValue calls visit with each line of a file of Lines. It refuses a column of
// CSV without a header, whose quotation marks would pass for part of the text.
func EachValue(src Source, visit func(line int, value string) error) error {
	// A text seldom has so many lines that are quoted just where CSV needs it, and no other line with a comma.
	const beyondChance = 3
	quoted, likeCSV := 0, true
	err := EachLine(src, func(line int, text string) error {
		if len(text) > MaxCell {
			return Errorf(src.Name, line, "the line is longer than the limit of %d MiB; shorten it", MaxCell>>20)
		}
		if likeCSV && strings.ContainsAny(text, `,"`) {
			inside := Unquote(text)
			likeCSV = inside != text && (inside == "" || strings.ContainsAny(inside, `,"`))
			quoted++
		}
		return visit(line, strings.TrimSpace(text))
	})
	if err == nil && likeCSV && quoted >= beyondChance {
		return Errorf(src.Name, 0, "each line with a comma is in quotation marks, as in CSV, but they would be "+
			"read as part of the text; write the lines as plain text, or add a header and a column of ids")
	}
	return err
}

// LoneCell returns the value of a line that holds one label or number, which may be in quotation marks.
func LoneCell(line string) string { return strings.TrimSpace(Unquote(strings.TrimSpace(line))) }

// Top is the first lines of a file that are not blank, as many as show its shape.
type Top []string

// ReadTop returns the top of a text file, without the spaces round each line. For an empty
// file, and for JSON and the other formats that can only be tables, it returns nil.
func ReadTop(src Source) (Top, error) {
	c, err := src.unpack()
	if err != nil {
		return nil, err
	}
	defer c.Close()
	if c.format != formatText {
		return nil, nil
	}
	t, err := c.checkText()
	if err != nil {
		return nil, err
	}
	const enough = 50
	numbered, err := t.top(enough)
	var top Top
	for _, line := range numbered {
		top = append(top, strings.TrimSpace(line.text))
	}
	if top == nil || startsJSON(top[0]) {
		return nil, err
	}
	return top, err
}

// StartsWith reports whether the first line, split at some separator, is a wanted header.
func (t Top) StartsWith(wanted func(Header) bool) bool {
	return slices.ContainsFunc([]rune(",\t;|"), func(separator rune) bool {
		return wanted(newHeader(splitTopLine(t[0], separator)))
	})
}

// firstCell matches the start of a row, but not that of a sentence. In that a space
// follows a comma or, as in Chinese, what comes before the comma is not ASCII.
var firstCell = regexp.MustCompile(`^("[^"]*"|[^\s,;|"[:^ascii:]]*)[,;|](\S|$)|\t`)

// LooksLikeRows reports whether nearly every line starts with a cell and a separator.
func (t Top) LooksLikeRows() bool {
	rows := 0
	for _, line := range t {
		if firstCell.MatchString(line) {
			rows++
		}
	}
	return 10*rows >= 9*len(t)
}

// CheckParallel refuses files that have more lines, or fewer, than the first.
func CheckParallel(files []Lines) error {
	first := files[0]
	var problems Problems
	for _, file := range files[1:] {
		if len(file.Values) != len(first.Values) {
			problems.Addf(file.Name, 0,
				"the file has %s, but %s has %s; give both the same lines, in the same order (empty ones count)",
				phrase.Count(len(file.Values), "line"), first.Name, phrase.Thousands(len(first.Values)))
		}
	}
	return problems.Err()
}

// OpenLines returns a reader with a column for each of some parallel files, and a row for each line.
func OpenLines(header Header, files []Lines) (*Reader, error) {
	if err := CheckParallel(files); err != nil {
		return nil, err
	}
	first := files[0]
	return &Reader{
		Name:     first.Name,
		Header:   header,
		SizeHint: len(first.Values),
		content:  &content{Source: Source{Name: first.Name}, Closer: io.NopCloser(nil)},
		rows:     &sideBySide{files: files},
	}, nil
}

// sideBySide gives the lines of some files as rows.
type sideBySide struct {
	files []Lines
	line  int
	cells []string
}

func (s *sideBySide) next([]int) (cells []string, line int, err error) {
	if s.line == len(s.files[0].Values) {
		return nil, 0, errEnd
	}
	s.cells = s.cells[:0]
	for _, file := range s.files {
		s.cells = append(s.cells, file.Values[s.line])
	}
	s.line++
	return s.cells, s.line, nil
}

func (*sideBySide) Close() error { return nil }
