package table

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// TaggedWord is one word of a file of tagged sentences.
type TaggedWord struct {
	Word, Tag string
	// Sentence counts from 0, and Line from 1.
	Sentence, Line int
}

// TaggedText is a file in either of two forms: a sentence on each line, its
// words written as word_TAG; or a word and its tags on each line, and a blank
// line between sentences. CoNLL's comments and markers are skipped.
type TaggedText struct {
	// Columns are those that could hold the tags, from left to right. There is at least one.
	Columns []TagColumn
	// Named is set if a header or CoNLL-U names the columns.
	Named bool
	// Wide is set if the lines hold more than a word and one tag.
	Wide      bool
	FirstWord string
	// SizeHint is about how many words there are, if each has a line.
	SizeHint int

	src    Source
	layout tagLayout
}

// TagColumn is a column of a TaggedText.
type TagColumn struct {
	// Name is the column's number, where it has no other.
	Name string
	// Counts says how often each value stands in it, for up to maxCounted values.
	// Where the lines have only one tag, it goes by the first loneColumnLines.
	Counts map[string]int

	index int
}

const (
	maxCounted      = 20_000
	loneColumnLines = 20_000
)

// OpenTagged reads a file through once, to see what its columns hold.
func OpenTagged(src Source) (*TaggedText, error) {
	src, err := src.Buffered()
	if err != nil {
		return nil, err
	}
	t := &TaggedText{src: src}
	err = withText(src, func(content *text) error {
		top, err := content.top(200)
		if err != nil {
			return err
		}
		t.layout = findTagLayout(top)
		t.SizeHint = content.lines
		t.Named = t.layout.named
		t.Wide = len(t.layout.columns) > 2
		return t.count(content)
	})
	return t, err
}

func (t *TaggedText) count(content *text) error {
	var columns []TagColumn
	for i := t.layout.word + 1; i < len(t.layout.columns); i++ {
		columns = append(columns, TagColumn{Name: t.layout.columns[i], Counts: map[string]int{}, index: i})
	}
	reader := taggedReader{tagLayout: t.layout, tag: t.layout.word}
	reader.visit = func(cells []string, line int) error {
		t.FirstWord = cmp.Or(t.FirstWord, cells[t.layout.word])
		if len(columns) == 1 && line > loneColumnLines {
			return errEnd
		}
		for _, column := range columns {
			if column.index >= len(cells) {
				break
			}
			if cell := cells[column.index]; len(column.Counts) < maxCounted || column.Counts[cell] > 0 {
				column.Counts[cell]++
			}
		}
		return nil
	}
	if err := content.eachLine(reader.line); err != nil {
		return err
	}
	t.Columns = slices.DeleteFunc(slices.Clone(columns), TagColumn.unused)
	if len(t.Columns) == 0 {
		t.Columns = columns[:1]
	}
	return nil
}

// unused reports whether the column holds nothing but CoNLL's mark for no value.
func (c TagColumn) unused() bool {
	for value := range c.Counts {
		if value != "" && value != "_" {
			return false
		}
	}
	return true
}

// String gives the column with its commonest values.
func (c TagColumn) String() string {
	values := slices.SortedFunc(maps.Keys(c.Counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(c.Counts[b], c.Counts[a]), cmp.Compare(a, b))
	})
	name := c.Name
	if strings.Trim(name, "0123456789") != "" {
		name = Quote(name)
	}
	return fmt.Sprintf("%s (%s)", name, Header(values[:min(len(values), 3)]))
}

// Pick returns the column that someone chose, by its name or by its number from 1.
func (t *TaggedText) Pick(choice string) (TagColumn, error) {
	index := t.layout.columns.Pick(choice)
	i := slices.IndexFunc(t.Columns, func(c TagColumn) bool { return c.index == index })
	if i < 0 {
		return TagColumn{}, Errorf(t.src.Name, 0,
			"there are no tags in a column %s; choose among %s", Quote(choice), describe(t.Columns))
	}
	return t.Columns[i], nil
}

// InDoubt returns the problem that any of the columns could be meant.
func (t *TaggedText) InDoubt(columns []TagColumn, remedy string) error {
	var names []string
	for _, column := range columns {
		names = append(names, column.Name)
	}
	return ColumnsInDoubt(t.src.Name, 0, names, "any of the columns %s could hold the tags; %s",
		describe(columns), remedy)
}

func describe(columns []TagColumn) string {
	var descriptions []string
	for _, column := range columns[:min(len(columns), MaxProblems)] {
		descriptions = append(descriptions, column.String())
	}
	return strings.Join(descriptions, ", ")
}

// Each visits the words with their tags from one column. A word without a tag is a *Problems.
// The next words are read while visit works on these.
func (t *TaggedText) Each(column TagColumn, visit func(TaggedWord) error) error {
	const batchesAhead = 4
	batches := make(chan []TaggedWord, batchesAhead)
	var stopped atomic.Bool
	send := func(batch []TaggedWord) (more bool) {
		batches <- batch
		return !stopped.Load()
	}
	var readErr error
	go func() {
		defer close(batches)
		readErr = recovering(func() error { return t.eachBatch(column, send) })
	}()
	defer func() {
		// The reader must end, however the visits do.
		stopped.Store(true)
		for open := true; open; {
			_, open = <-batches
		}
	}()
	for batch := range batches {
		for _, word := range batch {
			if err := visit(word); err != nil {
				return err
			}
		}
		wordBatches.Put((*wordBatch)(batch[:cap(batch)]))
	}
	return readErr
}

type wordBatch [2048]TaggedWord

var wordBatches = sync.Pool{New: func() any { return new(wordBatch) }}

// eachBatch hands on slices of wordBatches.
func (t *TaggedText) eachBatch(column TagColumn, send func([]TaggedWord) (more bool)) error {
	batch := wordBatches.Get().(*wordBatch)[:0]
	reader := taggedReader{tagLayout: t.layout, file: t.src.Name, tag: column.index}
	reader.visit = func(cells []string, line int) error {
		batch = append(batch, TaggedWord{cells[t.layout.word], cells[column.index], reader.sentence, line})
		if len(batch) < cap(batch) {
			return nil
		}
		more := send(batch)
		batch = wordBatches.Get().(*wordBatch)[:0]
		if !more {
			return errEnd
		}
		return nil
	}
	err := withText(t.src, func(content *text) error { return content.eachLine(reader.line) })
	send(batch)
	return cmp.Or(err, reader.problems.Err())
}

// taggedReader visits the cells of each word that has something in the column tag.
type taggedReader struct {
	tagLayout
	file     string
	tag      int
	visit    func(cells []string, line int) error
	problems Problems
	sentence int
	// open is set while a sentence has words.
	open bool
	// room holds the cells of the last line.
	room []string
}

func (r *taggedReader) line(number int, line string) error {
	switch {
	case number == r.headerLine || r.isComment(line, r.open):
		return nil
	case r.inline:
		return r.sentenceLine(number, line)
	}
	return r.wordLine(number, line)
}

func (r *taggedReader) emit(cells []string, line int) error {
	r.open = true
	return r.visit(cells, line)
}

func (r *taggedReader) endSentence() {
	if r.open {
		r.sentence++
	}
	r.open = false
}

func (r *taggedReader) sentenceLine(number int, line string) error {
	defer r.endSentence()
	for token := range strings.FieldsFuncSeq(line, breaksWords) {
		mark := strings.LastIndexByte(token, '_')
		if mark <= 0 || mark == len(token)-1 {
			r.problems.Addf(r.file, number, "%s lacks a word or a tag; write each as word_TAG", Quote(token))
		} else if err := r.emit([]string{token[:mark], token[mark+1:]}, number); err != nil {
			return err
		}
	}
	return nil
}

func (r *taggedReader) wordLine(number int, line string) error {
	cells := r.cells(r.room, line)
	r.room = cells
	switch {
	case blank(cells) || cells[0] == documentMark:
		r.endSentence()
	case r.word > 0 && isPartOfWord(cells[0]):
	case len(cells) <= r.tag || cells[r.word] == "" || cells[r.tag] == "":
		r.problems.Addf(r.file, number, "%s lacks a word or a tag; put a word, a tab and its tag on each line",
			Quote(line))
	case r.separator == spaces && len(cells) != len(r.columns):
		r.problems.Addf(r.file, number,
			"%s has %d columns, where most lines have %d; if a word holds a space, separate the columns by tabs",
			Quote(line), len(cells), len(r.columns))
	default:
		return r.emit(cells, number)
	}
	return nil
}
