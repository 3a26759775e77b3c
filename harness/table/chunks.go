package table

import (
	"bufio"
	"bytes"
	"strings"
)

// chunks cuts text into runs of whole rows, which can be decoded side by side.
type chunks struct {
	text    *text
	scanner *bufio.Scanner
	// lines counts the line ends before the next chunk.
	lines  int
	decode chunkDecoder
}

// chunkDecoder returns the rows of a chunk that has so many lines above it.
type chunkDecoder func(chunk string, above int) rows

// chunksBelow starts after a line. With quoted, a line end between quotation marks ends no row.
func (t *text) chunksBelow(line int, quoted bool, decode chunkDecoder) (*chunks, error) {
	skip := line
	scanner, err := t.scan(func(data []byte, atEOF bool) (int, []byte, error) {
		if skip > 0 {
			advance, token, err := bufio.ScanLines(data, atEOF)
			if token != nil {
				skip--
				token = token[:0]
			}
			return advance, token, err
		}
		end := lastRowEnd(data, quoted)
		// A mark that is never closed must not draw in the whole file; the decoder names its line.
		if atEOF || end == 0 && len(data) >= MaxRow {
			end = len(data)
		}
		if end == 0 {
			return 0, nil, nil
		}
		return end, data[:end], nil
	})
	return &chunks{text: t, scanner: scanner, lines: line, decode: decode}, err
}

func lastRowEnd(data []byte, quoted bool) int {
	end := bytes.LastIndexByte(data, '\n') + 1
	if !quoted {
		return end
	}
	for marks := bytes.Count(data[:end], []byte{'"'}); marks%2 == 1; {
		start := bytes.LastIndexByte(data[:end-1], '\n') + 1
		marks -= bytes.Count(data[start:end], []byte{'"'})
		end = start
	}
	return end
}

// next returns the rows of a chunk, or errEnd.
func (c *chunks) next() (rows, error) {
	if !c.scanner.Scan() {
		if err := c.text.scanError(c.scanner, c.lines+1); err != nil {
			return nil, err
		}
		return nil, errEnd
	}
	chunk, above := c.scanner.Text(), c.lines
	c.lines += strings.Count(chunk, "\n")
	return c.decode(chunk, above), nil
}

// lineRows decodes a chunk of a format that has exactly one row on each line.
type lineRows struct {
	rest  string
	line  int
	parse func(number int, line string) ([]string, error)
}

func (l *lineRows) next([]int) ([]string, int, error) {
	if l.rest == "" {
		return nil, 0, errEnd
	}
	var line string
	line, l.rest, _ = strings.Cut(l.rest, "\n")
	l.line++
	cells, err := l.parse(l.line, line)
	return cells, l.line, err
}
