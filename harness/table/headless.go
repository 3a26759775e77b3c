package table

import (
	"errors"
	"io"
	"slices"
	"strconv"
)

// ReadHeaderAsRow is for a file that turns out to have no header. The line that
// was taken for one becomes the first row. The first columns get the given
// names, and the rest their numbers.
func (r *Reader) ReadHeaderAsRow(names ...string) {
	first := slices.Clone(r.Header)
	for _, column := range r.unheaded {
		first[column] = ""
	}
	all := &headless{first: first, line: r.HeaderLine, chunks: r.chunks}
	if r.rows != nil {
		all.rest, all.closer = r.rows, r.rows
	}
	r.chunks, r.rows = nil, all
	r.Header = numbered(len(r.Header))
	copy(r.Header, names)
}

// numbered names columns by their numbers.
func numbered(columns int) Header {
	header := make(Header, columns)
	for i := range header {
		header[i] = strconv.Itoa(i + 1)
	}
	return header
}

// headless puts one row before those of a file.
type headless struct {
	first []string
	line  int

	// rest holds the rows of the current chunk or, without chunks, all of them.
	rest   rows
	chunks *chunks
	closer io.Closer
}

func (h *headless) next(columns []int) (cells []string, line int, err error) {
	if h.first != nil {
		cells, h.first = h.first, nil
		return cells, h.line, nil
	}
	for {
		if h.rest != nil {
			cells, line, err = h.rest.next(columns)
			if h.chunks == nil || !errors.Is(err, errEnd) {
				return cells, line, err
			}
		}
		if h.rest, err = h.chunks.next(); err != nil {
			return nil, 0, err
		}
	}
}

func (h *headless) flaws() []flaw {
	if flawed, ok := h.rest.(flawedRows); ok {
		return flawed.flaws()
	}
	return nil
}

func (h *headless) Close() error {
	if h.closer == nil {
		return nil
	}
	return h.closer.Close()
}
