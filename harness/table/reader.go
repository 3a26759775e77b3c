package table

import (
	"errors"
	"fmt"
	"io"
)

// Reader reads the rows below a file's header, once.
type Reader struct {
	Name       string
	Header     Header
	HeaderLine int
	// SizeHint is no less than the number of rows, or 0 where that is unknown.
	SizeHint int
	// Numbers reads the file's cells as numbers.
	Numbers Numbers

	// Find, if set, looks up the cells of the first column that Each is asked for, and fills in a batch's Found.
	// It runs beside the decoding, on several batches at once.
	Find func(cells []string, found []int)

	content *content
	// width is how many cells a row may have, where that is more than the header names.
	width int
	// unheaded are the columns that have been named by their numbers.
	unheaded []int
	// unneeded names the columns that are read only in case they are wanted. Their flaws are no problem.
	unneeded Header
	// Text is decoded in chunks, side by side. The other formats have rows.
	chunks *chunks
	rows   interface {
		rows
		io.Closer
	}
}

// rows is what each format provides.
type rows interface {
	// next returns a row, of which only the given columns need be filled in, and
	// errEnd after the last. The slice is valid until the next call.
	next(columns []int) (cells []string, line int, err error)
}

// NoHeaderError says that no row near the top of a file is the wanted header.
type NoHeaderError struct {
	File string
	// Line and Found are the row that looks most like a header. Line is 0 in an empty file.
	Line  int
	Found Header
	// Text is true if the file can be read with EachLine instead.
	Text bool
}

func (e *NoHeaderError) Error() string { return e.Wanting("the wanted columns").Error() }

// Wanting returns the error as a problem that says what the header should hold.
func (e *NoHeaderError) Wanting(columns string) error {
	if len(e.Found) == 0 {
		return Errorf(e.File, 0, "the file is empty; it needs a header with %s, and rows below it", columns)
	}
	return Errorf(e.File, e.Line, "the header needs %s, but has %s; add or rename the columns", columns, e.Found)
}

// Open finds the header that has the required columns.
func Open(src Source, required ...string) (*Reader, error) {
	r, err := OpenFunc(src, func(h Header) bool { return h.Has(required...) })
	var none *NoHeaderError
	if !errors.As(err, &none) {
		return r, err
	}
	var missing Header
	for _, name := range required {
		if !none.Found.Has(name) {
			missing = append(missing, name)
		}
	}
	if len(missing) == 0 {
		return nil, none.Wanting("the names of its columns")
	}
	return nil, none.Wanting(missing.String())
}

// OpenFunc takes the first wanted row near the top of the file as its header,
// and returns a *NoHeaderError if there is none. Whatever else is wrong with
// the file's content is a *Problems.
func OpenFunc(src Source, wanted func(Header) bool) (*Reader, error) {
	c, err := src.unpack()
	if err != nil {
		return nil, err
	}
	r := &Reader{Name: src.Name, content: c}
	open := map[format]func(func(Header) bool) error{
		formatText: r.openText, formatParquet: r.openParquet, formatWorkbook: r.openWorkbook,
	}[c.format]
	err = recovering(func() error { return open(wanted) })
	if err == nil && len(r.Header) > MaxColumns {
		err = Errorf(r.Name, r.HeaderLine, "the header has %d columns, and the limit is %d; "+
			"keep those that are needed", len(r.Header), MaxColumns)
	}
	if err == nil {
		return r, nil
	}
	r.Close()
	if errors.As(err, new(*NoHeaderError)) {
		return nil, err
	}
	return nil, c.damaged(err)
}

// recovering turns a panic into an error: the decoders of binary formats panic on some damaged files.
func recovering(decode func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return decode()
}

func (r *Reader) chooseHeader(candidates []candidate, wanted func(Header) bool) (candidate, error) {
	best, found := choose(candidates, wanted)
	if !found {
		return best, &NoHeaderError{r.Name, best.line, best.header, r.content.format == formatText}
	}
	r.Header = best.header
	r.HeaderLine = best.line
	return best, nil
}

// Close releases the file.
func (r *Reader) Close() {
	if r.rows != nil {
		r.rows.Close()
	}
	r.content.Close()
}
