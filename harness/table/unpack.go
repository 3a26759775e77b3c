package table

import (
	"compress/bzip2"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"
)

type format int

const (
	formatText format = iota
	formatParquet
	formatWorkbook
)

// content is what is left of a Source once its archives are opened.
type content struct {
	Source
	io.Closer
	format format
	// stream reads from the start each time, so that text is never held whole.
	stream func() (io.Reader, error)
	// whole is set for the formats that need to seek.
	whole *io.SectionReader
	// archive holds the parts of a workbook.
	archive fs.FS
}

const maxArchiveDepth = 3

func (s Source) unpack() (*content, error) {
	c, err := s.start()
	if err != nil {
		return nil, err
	}
	for range maxArchiveDepth + 1 {
		done, err := c.unpackLayer()
		if err != nil {
			c.Close()
			return nil, c.damaged(err)
		}
		if done {
			return c, nil
		}
	}
	c.Close()
	return nil, Errorf(s.Name, 0, "the file is an archive of archives; pack the predictions or data once")
}

func (c *content) hold(whole *io.SectionReader) {
	c.whole = whole
	c.stream = func() (io.Reader, error) { return io.NewSectionReader(whole, 0, whole.Size()), nil }
}

// unpackLayer opens one layer of archive, or reports that there is none left.
func (c *content) unpackLayer() (done bool, err error) {
	r, err := c.stream()
	if err != nil {
		return false, err
	}
	start, err := io.ReadAll(io.LimitReader(r, tarBlock))
	if err != nil {
		return false, err
	}
	switch magic := string(start); {
	case strings.HasPrefix(magic, "\x1f\x8b"):
		c.decompress(func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) })
		return false, nil
	case strings.HasPrefix(magic, "BZh") && strings.Index(magic, "1AY&SY") == 4:
		c.decompress(func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil })
		return false, nil
	case strings.HasPrefix(magic, "\x28\xb5\x2f\xfd"):
		c.decompress(func(r io.Reader) (io.Reader, error) {
			// With a concurrency of 1 the decoder starts nothing that would need closing.
			return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		})
		return false, nil
	case strings.HasPrefix(magic, "PK\x03\x04"), strings.HasPrefix(magic, "PK\x05\x06"):
		return c.unpackZip()
	case strings.HasPrefix(magic, "PAR1\x15"):
		c.format = formatParquet
		return true, c.makeSeekable()
	case isTar(magic):
		return false, c.unpackTar()
	}
	for _, other := range otherFormats {
		if strings.HasPrefix(string(start), other.magic) {
			return false, Errorf(c.Name, 0, "this is %s", other.advice)
		}
	}
	return true, nil
}

// maxZstdWindow is the most that the zstd program unpacks without being told to.
const maxZstdWindow = 128 << 20

// otherFormats are those that are only known well enough to be named.
var otherFormats = []struct{ magic, advice string }{
	{"\xd0\xcf\x11\xe0", "an xls workbook, or one with a password; save it as xlsx or CSV"},
	{"\xfd7zXZ\x00", "compressed with xz; unpack it, or pack it with gzip or zip"},
	{"\x04\x22\x4d\x18", "compressed with LZ4; unpack it, or pack it with gzip or zip"},
	{"7z\xbc\xaf\x27\x1c", "a 7z archive; unpack it, or pack it with gzip or zip"},
	{"Rar!\x1a\x07", "a RAR archive; unpack it, or pack it with gzip or zip"},
	{"ARROW1\x00", "a Feather or Arrow file; save it as Parquet or CSV"},
	{"\xff\xff\xff\xff", "an Arrow stream, as save_to_disk writes; save it with to_parquet or to_csv"},
	{"\x93NUMPY", "a NumPy array; save it as CSV, with a column of ids"},
	{"\x80\x04\x95", "a Python pickle; save it as Parquet or CSV"},
	{"\x80\x05\x95", "a Python pickle; save it as Parquet or CSV"},
	{"\x89HDF", "an HDF5 file; save it as Parquet or CSV"},
	{"X\n\x00\x00\x00", "an R object; save it with write.csv"},
	{"SQLite format 3\x00", "an SQLite database; export the table as CSV"},
	{"%PDF-", "a PDF document; save the table as xlsx or CSV"},
}

func (c *content) decompress(open func(io.Reader) (io.Reader, error)) {
	packed := c.stream
	c.within(func() (io.Reader, error) {
		r, err := packed()
		if err != nil {
			return nil, err
		}
		return open(r)
	})
}

func (c *content) within(open func() (io.Reader, error)) {
	c.whole = nil
	c.stream = func() (io.Reader, error) {
		r, err := open()
		return c.limited(r), err
	}
}

func (c *content) makeSeekable() error {
	if c.whole != nil {
		return nil
	}
	// Counting first refuses a file past the limit before any of it is held.
	r, err := c.stream()
	if err != nil {
		return err
	}
	size, err := io.Copy(io.Discard, r)
	if err != nil {
		return err
	}
	if r, err = c.stream(); err != nil {
		return err
	}
	data := make([]byte, size)
	_, err = io.ReadFull(r, data)
	c.hold(section(data))
	return err
}

func (c *content) unpackZip() (done bool, err error) {
	if err := c.makeSeekable(); err != nil {
		return false, err
	}
	archive, err := zip.NewReader(c.whole, c.whole.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return false, err
	}
	var names []string
	left := uint64(c.maxUnpacked)
	for _, file := range archive.File {
		if file.UncompressedSize64 > left {
			return false, c.tooLarge()
		}
		left -= file.UncompressedSize64
		if strings.ReplaceAll(file.Name, `\`, "/") == "xl/workbook.xml" {
			c.format = formatWorkbook
			c.archive = archive
		}
		if !isClutter(file.Name) {
			names = append(names, file.Name)
		}
	}
	if c.format == formatWorkbook {
		return true, nil
	}
	name, err := c.onlyCandidate(names)
	if err != nil {
		return false, err
	}
	file := archive.File[slices.IndexFunc(archive.File, func(file *zip.File) bool { return file.Name == name })]
	if file.Flags&1 != 0 {
		return false, Errorf(c.Name, 0, "the archive has a password; pack it without one")
	}
	c.within(func() (io.Reader, error) { return file.Open() })
	return false, nil
}

// isClutter knows folders, and what macOS, Windows and Office leave in them.
func isClutter(name string) bool {
	name = strings.ReplaceAll(name, `\`, "/")
	base := strings.ToLower(path.Base(name))
	return strings.HasSuffix(name, "/") || strings.Contains(name, "__MACOSX/") ||
		strings.HasPrefix(base, ".") || strings.HasPrefix(base, "~$") || base == "thumbs.db" || base == "desktop.ini"
}

var tableExtensions = []string{
	".csv", ".tsv", ".txt", ".jsonl", ".ndjson", ".json", ".parquet", ".xlsx", ".conll", ".conllu",
	".gz", ".bz2", ".zst", ".zip",
}

func looksLikeTable(name string) bool {
	base := strings.ToLower(path.Base(strings.ReplaceAll(name, `\`, "/")))
	return slices.Contains(tableExtensions, path.Ext(base)) && !strings.HasPrefix(base, "readme")
}

// onlyCandidate returns the one file of an archive that can be meant.
func (c *content) onlyCandidate(names []string) (string, error) {
	if slices.Contains(names, "mimetype") {
		return "", Errorf(c.Name, 0, "this is an OpenDocument file; save it as xlsx or CSV")
	}
	if len(names) > 1 {
		names = slices.DeleteFunc(names, func(name string) bool { return !looksLikeTable(name) })
	}
	switch len(names) {
	case 0:
		return "", Errorf(c.Name, 0, "the archive holds no table; put one CSV file in it")
	case 1:
		return names[0], nil
	}
	if member := c.member; member != "" {
		// It says nothing of an archive inside this one.
		c.member = ""
		return member, nil
	}
	var quoted []string
	for _, name := range names[:min(len(names), 10)] {
		quoted = append(quoted, strconv.Quote(name))
	}
	problems := &Problems{members: names}
	problems.Addf(c.Name, 0, "the archive holds %d files that could be meant: %s; keep one",
		len(names), strings.Join(quoted, ", "))
	return "", problems
}

// damaged turns a library's error into a problem with the file.
func (c *content) damaged(err error) error {
	var problems *Problems
	if errors.As(err, &problems) {
		return problems
	}
	return Errorf(c.Name, 0, "the file is damaged or cut short (%v); save or copy it again", err)
}
