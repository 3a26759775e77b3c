package table

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

const bufferSize = 64 << 10

// text is content that is known to be valid text.
type text struct {
	*content
	textShape
}

// textShape is what one pass over a text shows.
type textShape struct {
	lines     int
	hasQuotes bool
	// returnsOnly is set for the line ends that Excel writes on a Mac.
	returnsOnly bool
}

// checkText reads the content through once, in bounded memory, so that a file that
// is too large or not text is refused before any of it is kept.
func (c *content) checkText() (*text, error) {
	if c.format != formatText {
		return nil, Errorf(c.Name, 0, "this is a workbook or Parquet file, but plain text is wanted; save it as text")
	}
	t := &text{content: c}
	if c.shapes == nil {
		return t, t.findShape()
	}
	if known, checked := c.shapes.Load(c.member); checked {
		t.textShape = known.(textShape)
		return t, nil
	}
	if err := t.findShape(); err != nil {
		return nil, err
	}
	c.shapes.Store(c.member, t.textShape)
	return t, nil
}

func (t *text) findShape() error {
	scanner, err := t.scan(wholeLines)
	if err != nil {
		return err
	}
	returns := 0
	for scanner.Scan() {
		chunk := scanner.Bytes()
		if bytes.IndexByte(chunk, 0) >= 0 || !utf8.Valid(chunk) {
			return t.notUTF8(chunk)
		}
		t.lines += bytes.Count(chunk, []byte{'\n'})
		if t.lines == 0 {
			returns += bytes.Count(chunk, []byte{'\r'})
		}
		t.hasQuotes = t.hasQuotes || bytes.IndexByte(chunk, '"') >= 0
	}
	if t.lines == 0 && returns > 0 {
		t.lines, t.returnsOnly = returns, true
	}
	t.lines++
	return t.scanError(scanner, t.lines)
}

// wholeLines splits at the last line end in sight, so that no character is cut in two.
func wholeLines(data []byte, atEOF bool) (int, []byte, error) {
	return splitAt(bytes.LastIndexAny(data, "\r\n")+1, data, atEOF)
}

// splitAt gives a Scanner the data up to an end, or all that is left of a file.
func splitAt(end int, data []byte, atEOF bool) (int, []byte, error) {
	if atEOF {
		end = len(data)
	}
	if end == 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}

func (t *text) notUTF8(chunk []byte) error {
	const remedy = `save the file as UTF-8 (in Excel, as "CSV UTF-8"; in Python, with encoding="utf-8")`
	number := t.lines + 1
	for line := range bytes.Lines(chunk) {
		if !utf8.Valid(line) {
			break
		} else if bytes.IndexByte(line, 0) >= 0 {
			return Errorf(t.Name, number, "this line has a NUL byte, which is no text; remove it, or %s", remedy)
		}
		number++
	}
	return Errorf(t.Name, number, "this line is not UTF-8 text; %s", remedy)
}

func (t *text) decoded() (io.Reader, error) {
	r, err := t.stream()
	if err != nil {
		return nil, t.damaged(err)
	}
	r = transform.NewReader(bufio.NewReaderSize(r, bufferSize), unicode.BOMOverride(transform.Nop))
	if t.returnsOnly {
		r = transform.NewReader(r, runes.Map(func(c rune) rune {
			if c == '\r' {
				return '\n'
			}
			return c
		}))
	}
	return r, nil
}

func (t *text) scan(split bufio.SplitFunc) (*bufio.Scanner, error) {
	r, err := t.decoded()
	if err != nil {
		return nil, err
	}
	scanner := bufio.NewScanner(fullReader{r})
	scanner.Buffer(make([]byte, bufferSize), MaxRow)
	scanner.Split(split)
	return scanner, nil
}

// fullReader fills the buffer each time. A Scanner searches all that it holds
// after each read, so short reads would make a long line take quadratic time.
type fullReader struct{ r io.Reader }

func (f fullReader) Read(p []byte) (n int, err error) {
	for n < len(p) && err == nil {
		var more int
		more, err = f.r.Read(p[n:])
		n += more
	}
	return n, err
}

func (t *text) scanError(scanner *bufio.Scanner, line int) error {
	switch err := scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return Errorf(t.Name, line, "the line is longer than the limit of %d MiB; put each row on a line of its own",
			MaxRow>>20)
	case err != nil:
		return t.damaged(err)
	}
	return nil
}

// throughLineFeed splits after the last line feed in sight.
func throughLineFeed(data []byte, atEOF bool) (int, []byte, error) {
	return splitAt(bytes.LastIndexByte(data, '\n')+1, data, atEOF)
}

// eachLine stops without an error when visit returns errEnd.
// Many lines are cut from one string, which spares a copy of each.
func (t *text) eachLine(visit func(number int, line string) error) error {
	scanner, err := t.scan(throughLineFeed)
	if err != nil {
		return err
	}
	number := 1
	for scanner.Scan() {
		for line := range strings.Lines(scanner.Text()) {
			err := visit(number, strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
			if errors.Is(err, errEnd) {
				return nil
			}
			if err != nil {
				return err
			}
			number++
		}
	}
	return t.scanError(scanner, number)
}

func withText(src Source, read func(*text) error) error {
	c, err := src.unpack()
	if err != nil {
		return err
	}
	defer c.Close()
	t, err := c.checkText()
	if err != nil {
		return err
	}
	return read(t)
}

// EachLine calls visit with each line of a text file, blank ones too, without its line end.
func EachLine(src Source, visit func(line int, text string) error) error {
	return withText(src, func(t *text) error { return t.eachLine(visit) })
}

// Text returns the whole of a text file.
func Text(src Source) (whole string, err error) {
	err = withText(src, func(t *text) error {
		whole, err = t.all()
		return err
	})
	return whole, err
}

func (t *text) all() (string, error) {
	r, err := t.decoded()
	if err != nil {
		return "", err
	}
	var whole strings.Builder
	_, err = io.Copy(&whole, r)
	return whole.String(), err
}
