// Package table reads any tabular file as rows of text with their line numbers.
// It takes CSV with any common separator, JSON, JSON Lines, Parquet and xlsx,
// plain or in gzip, bzip2, zstd, zip or tar.
//
// A [Source] says where the bytes are. [Open] unpacks them, tells the format from
// the content and never from the name, and looks for the header that has the
// wanted columns, which may stand below a title. [Reader.Each] then streams the
// rows in batches, and [Load] keeps them all as a [Table]. [OpenTagged] reads
// files of tagged words, such as CoNLL.
//
// Every cell stays text, so that the id 007 does not become 7. What cells mean is
// left to callers, who can read them with [Numbers] and [List]. Faults are
// gathered as [Problems], each with its file and line, so that a user can mend
// several after one attempt.
package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"
)

// The limits on any file.
const (
	// MaxUnpacked bounds what a zip, gzip, xlsx or Parquet file may hold, unless a Source sets its own.
	MaxUnpacked = 2 << 30
	MaxCell     = 1 << 20
	MaxRow      = 16 << 20
	MaxColumns  = 10_000
)

// Source is a file that has not been opened yet.
type Source struct {
	// Name is what messages call the file.
	Name string

	open        func() (fs.File, error)
	path        string
	data        []byte
	maxUnpacked int64
	standard    bool
	// member picks one table of an archive that has several.
	member string
	// shapes, if set, holds the textShape of each member that has been checked.
	shapes *sync.Map
}

// File is the file at a path.
func File(path string) Source {
	open := func() (fs.File, error) { return os.Open(path) }
	return Source{Name: path, path: path, maxUnpacked: MaxUnpacked, open: open}
}

// FS is the file at a path in fsys, which messages call name.
func FS(fsys fs.FS, path, name string) Source {
	return Source{Name: name, maxUnpacked: MaxUnpacked, open: func() (fs.File, error) { return fsys.Open(path) }}
}

// Bytes is a file in memory.
func Bytes(name string, data []byte) Source {
	return Source{Name: name, maxUnpacked: MaxUnpacked, data: data}
}

// UnpackingAtMost lowers the limit on what the file may unpack to.
func (s Source) UnpackingAtMost(size int64) Source {
	s.maxUnpacked = min(s.maxUnpacked, size)
	s.shapes = nil
	return s
}

// Standard says that the file follows RFC 4180, so that a quotation mark is
// never taken for text. It is for files that heldout wrote.
func (s Source) Standard() Source {
	s.standard = true
	return s
}

// Buffered returns a Source that can be read more than once, which a pipe cannot. Its text is checked only once.
func (s Source) Buffered() (Source, error) {
	if s.shapes == nil {
		s.shapes = new(sync.Map)
	}
	if s.open == nil {
		return s, nil
	}
	data, closer, err := s.seekable()
	if err != nil {
		return s, err
	}
	defer closer.Close()
	outer, _, _ := data.Outer()
	if memory, ok := outer.(inMemory); ok {
		s.open, s.data = nil, memory.data
	}
	return s, nil
}

type inMemory struct {
	*bytes.Reader
	data []byte
}

func section(data []byte) *io.SectionReader {
	return io.NewSectionReader(inMemory{bytes.NewReader(data), data}, 0, int64(len(data)))
}

func (s Source) seekable() (*io.SectionReader, io.Closer, error) {
	c, err := s.start()
	if err != nil {
		return nil, nil, err
	}
	if err := c.makeSeekable(); err != nil {
		c.Close()
		return nil, nil, err
	}
	return c.whole, c, nil
}

// start opens the file as it is, with any archive still packed.
func (s Source) start() (*content, error) {
	c := &content{Source: s, Closer: io.NopCloser(nil)}
	if s.open == nil {
		c.hold(section(s.data))
		return c, nil
	}
	file, err := s.open()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w; check the path", s.Name, fs.ErrNotExist)
	} else if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if at, ok := file.(io.ReaderAt); ok && err == nil && info.Mode().IsRegular() {
		c.Closer = file
		c.hold(io.NewSectionReader(at, 0, info.Size()))
		return c, nil
	}
	defer file.Close()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, Errorf(s.Name, 0, "this is a folder; name a file inside it")
	case info.Mode().IsRegular():
		// A member of a zip in memory is unpacked anew for each reading, and has nothing that needs closing.
		c.within(func() (io.Reader, error) { return s.open() })
		return c, nil
	}
	data, err := io.ReadAll(s.limited(file))
	c.hold(section(data))
	return c, err
}

// limited fails where io.LimitReader would end, which would pass for a whole file.
func (s Source) limited(r io.Reader) io.Reader {
	return &limitedReader{r: r, left: s.maxUnpacked, err: s.tooLarge()}
}

func (s Source) tooLarge() error {
	return Errorf(s.Name, 0, "the file unpacks to more than the limit of %d MiB; "+
		"keep only the rows and columns that are needed", s.maxUnpacked>>20)
}

type limitedReader struct {
	r    io.Reader
	left int64
	err  error
}

func (l *limitedReader) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	l.left -= int64(n)
	if l.left < 0 {
		return 0, l.err
	}
	return n, err
}
