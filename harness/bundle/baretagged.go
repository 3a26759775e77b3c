package bundle

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/coded"
	"heldout/harness/rowid"
	"heldout/harness/table"
)

// What a solution file of tagged sentences calls its columns.
const (
	sentenceColumn = "sentence"
	wordColumn     = "word"
	tagColumn      = "tag"
)

// taggedSolution is a solution file of sentences, with a row for each word.
type taggedSolution struct {
	*table.Table
	// hasWords is false for a file with nothing but tags.
	hasWords bool
	// group is the column of groups.
	group string
	notes []string
}

func newTaggedSolution(file string, hasWords bool) *taggedSolution {
	words := table.New(file, sentenceColumn, wordColumn, tagColumn)
	return &taggedSolution{Table: words, hasWords: hasWords, group: sentenceColumn}
}

// add makes a row of each word, and returns the place of each row's sentence.
func (t *taggedSolution) add(sentences []table.Sentence) (sentenceOf []int32, err error) {
	var problems table.Problems
	firstLine := map[string]int{}
	for place, s := range sentences {
		name := cmp.Or(s.ID, sentenceName(place))
		if line, seen := firstLine[name]; seen {
			problems.Addf(t.Name, s.Line, RepeatedID, table.Quote(name), line)
		}
		firstLine[name] = s.Line
		if s.Words == nil {
			s.Words = make([]string, len(s.Tags))
		}
		for i, tag := range s.Tags {
			t.Append(s.Line, name, s.Words[i], tag)
			sentenceOf = append(sentenceOf, int32(place))
		}
	}
	return sentenceOf, problems.Err()
}

// readTagged reads a solution file that is CoNLL or has a list of tags in each row. For any other it returns nil.
func (o BareOptions) readTagged(src table.Source, task *harness.Task) (*Solution, error) {
	ofSpans := answer.Can[answer.Spanner](&task.Target)
	if !ofSpans && !answer.Can[answer.Classes](&task.Target) {
		return nil, nil
	}
	tagged, err := o.readSentences(src, ofSpans)
	if tagged == nil || err != nil {
		return nil, err
	}
	if tagged.Len() == 0 {
		return nil, table.Errorf(src.Name, 0, "there are no tagged words; add some sentences")
	}
	return tagged.solution(task)
}

func (o BareOptions) readSentences(src table.Source, ofSpans bool) (*taggedSolution, error) {
	if lists := o.listsOfSentences(src, ofSpans); lists != nil {
		return o.readLists(src, lists)
	}
	var sentences []table.Sentence
	var err error
	if ofSpans {
		sentences, err = table.TagLines{IsTag: isTag, Most: math.MaxInt32}.Read(src)
	}
	switch {
	case err != nil || sentences == nil && !isCoNLL(src, ofSpans):
		return nil, err
	case o.Slices != nil || o.Group != "" && !(table.Header{sentenceColumn}).Has(o.Group):
		return nil, table.Errorf(src.Name, 0,
			"a file of tagged words has no groups or slices but its sentences; leave out --group and --by")
	case sentences == nil:
		return o.readCoNLL(src, ofSpans)
	}
	t := newTaggedSolution(src.Name, false)
	_, err = t.add(sentences)
	return t, err
}

func isTag(cell string) bool {
	_, parsed := answer.ParseTag(cell)
	return parsed
}

// listsOfSentences returns a table's columns of lists, unless its answers may be labels of whole rows.
func (o BareOptions) listsOfSentences(src table.Source, ofSpans bool) table.Header {
	var header table.Header
	lists := table.ListColumns(src, func(h table.Header) bool {
		wanted := h.Has(harness.IDColumn) || h.WordLists("") != "" || len(h.TagLists()) > 0 ||
			o.Target != "" && h.Has(o.Target)
		if wanted && header == nil {
			header = h.Named()
		}
		return wanted
	})
	explained := slices.Concat(lists, o.Slices,
		table.Header{harness.IDColumn, harness.GroupColumn, harness.UsageColumn, o.Group})
	hasOthers := slices.ContainsFunc(header, func(name string) bool { return !explained.Has(name) })
	switch {
	case o.Target != "" && !lists.Has(o.Target):
		return nil
	case !ofSpans && (lists.WordLists("") == "" || o.Target == "" && hasOthers):
		return nil
	}
	return lists
}

// isCoNLL tells tagged words from a table of ids and answers, by the top of a file.
func isCoNLL(src table.Source, ofSpans bool) bool {
	var first []string
	words, tags := map[string]bool{}, map[string]bool{}
	lines, breaks, lone := 0, 0, 0
	// A file that is no text has no lines. Other faults show when it is read.
	_ = table.EachLine(src, func(_ int, line string) error {
		cells := strings.Fields(line)
		if len(cells) == 0 {
			breaks++
			return nil
		}
		if len(cells) == 1 {
			lone++
		}
		if first == nil {
			first = strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(" \t,;|\"{:", c) })
		}
		words[cells[0]], tags[cells[len(cells)-1]] = true, true
		lines++
		if lines == topRows {
			return errEnough
		}
		return nil
	})
	header := table.Header(first)
	named := slices.Contains([]string{".conll", ".conllu", ".iob", ".bio"}, strings.ToLower(filepath.Ext(src.Name)))
	switch {
	case lines == 0 || named:
		return lines > 0
	case header.Has(harness.UsageColumn) || header.Has(harness.IDColumn) && !header.Has(answer.Outside):
		return false
	case ofSpans:
		return 2*lone < lines || breaks > 0 && 2*breaks < lines
	}
	// Ids never repeat, and a table has no blank lines between some rows only.
	return 10*lone < lines && breaks > 0 && 4*breaks < 3*lines && len(tags) < len(words) && len(words) < lines
}

func (o BareOptions) readCoNLL(src table.Source, ofSpans bool) (*taggedSolution, error) {
	text, err := table.OpenTagged(src)
	if err != nil {
		return nil, err
	}
	column, err := o.tagsOf(text, ofSpans)
	if err != nil {
		return nil, err
	}
	t := newTaggedSolution(src.Name, true)
	if text.Wide {
		t.notes = []string{fmt.Sprintf("the answers of %s were read from its column %s", src.Name, column)}
	}
	t.Grow(min(text.SizeHint, mostLikelyRows))
	sentence, name := -1, ""
	return t, text.Each(column, func(w table.TaggedWord) error {
		if w.Sentence != sentence {
			sentence, name = w.Sentence, sentenceName(w.Sentence)
		}
		t.Append(w.Line, name, w.Word, w.Tag)
		return nil
	})
}

// sentenceName is no bare number, which a submission's own numbering could be taken for.
func sentenceName(place int) string { return fmt.Sprintf("sentence-%09d", place+1) }

// tagsOf returns the column that the user chose, or else the only one that can be meant.
func (o BareOptions) tagsOf(text *table.TaggedText, ofSpans bool) (table.TagColumn, error) {
	if o.Target != "" {
		return text.Pick(o.Target)
	}
	meant := slices.DeleteFunc(slices.Clone(text.Columns), func(column table.TagColumn) bool {
		return ofSpans && !mostlyTags(column.Counts)
	})
	if len(meant) == 0 {
		meant = text.Columns
	}
	if len(meant) > 1 {
		return table.TagColumn{}, text.InDoubt(meant, "choose one with --target")
	}
	return meant[0], nil
}

func mostlyTags(counts map[string]int) bool {
	lead := 0
	for cell, count := range counts {
		if isTag(cell) {
			lead += count
		} else {
			lead -= count
		}
	}
	return lead > 0
}

// tagListsOf returns the column that the user chose, or else the only one that can be meant.
func (o BareOptions) tagListsOf(file string, lists table.Header) (string, error) {
	words := lists.WordLists("")
	meant := slices.DeleteFunc(slices.Clone(lists), func(name string) bool { return table.Header{words}.Has(name) })
	switch {
	case o.Target != "":
		return o.Target, nil
	case len(meant) == 0:
		return "", table.Errorf(file, 0, `there is no list of tags beside the words; add a column "tags"`)
	case len(meant) > 1:
		return "", table.Errorf(file, 0, "any of the columns %s could hold the tags; choose one with --target", meant)
	}
	return meant[0], nil
}

func (o BareOptions) readLists(src table.Source, lists table.Header) (*taggedSolution, error) {
	tags, err := o.tagListsOf(src.Name, lists)
	if err != nil {
		return nil, err
	}
	further := slices.DeleteFunc(append([]string{o.Group}, o.Slices...), func(name string) bool { return name == "" })
	rows, err := table.Load(src, append([]string{tags}, further...)...)
	if err != nil {
		return nil, err
	}
	words := lists.WordLists("")
	sentences, err := rows.Sentences(rows.Header.FirstOf(harness.IDColumn), words, tags)
	if err != nil {
		return nil, err
	}
	t := newTaggedSolution(src.Name, words != "")
	t.group = cmp.Or(o.Group, rows.Header.FirstOf(harness.GroupColumn), sentenceColumn)
	t.SetClasses(tagColumn, rows.Classes(tags))
	sentenceOf, err := t.add(sentences)
	for _, name := range append(further, t.group, harness.UsageColumn) {
		if rows.Header.Has(name) && !t.Header.Has(name) {
			t.Set(name, coded.Pick(rows.Column(name), sentenceOf))
		}
	}
	return t, err
}

// solution makes the task one of tagging words.
func (t *taggedSolution) solution(task *harness.Task) (*Solution, error) {
	task.Target.Name = tagColumn
	task.Sequence = &harness.Sequence{Sentence: sentenceColumn, Word: wordColumn}
	task.Inputs = []string{sentenceColumn, wordColumn}
	inputs := harness.Dataset{Task: task}
	inputs.Columns = map[string]coded.Column{sentenceColumn: coded.Of(t.Column(sentenceColumn))}
	if t.hasWords {
		inputs.Columns[wordColumn] = coded.Of(t.Column(wordColumn))
	}
	sheet := &Sheet{Task: task, Stage: harness.Test, IDName: harness.IDColumn, Bare: true, Notes: t.notes}
	sheet.WithoutUsage = !t.Header.Has(harness.UsageColumn)
	sheet.Inputs = func() (harness.Dataset, error) { return inputs, nil }
	for _, word := range t.Column(wordColumn) {
		sheet.InputBytes += int64(len(word))
	}
	// The ids take as long as all that follows, and none of it needs them.
	var naming sync.WaitGroup
	defer naming.Wait()
	naming.Go(func() {
		inputs.IDs = coded.Counting("word-", 0, t.Len())
		sheet.IDs = rowid.Of(inputs.IDs)
	})

	var problems table.Problems
	s := &Solution{Sheet: sheet, Group: coded.Of(t.Column(t.group)), Columns: map[string]coded.Column{}}
	s.Parts = t.parts(&problems)
	for _, name := range task.Slices {
		s.Columns[name] = coded.Of(t.Column(name))
	}
	if empty := slices.Index(t.Column(t.group), ""); empty >= 0 {
		problems.Addf(t.Name, t.Line(empty), "the cell for %s is empty; give each row a group", t.group)
	}
	refuse := func(row int, err error) { problems.Addf(t.Name, t.Line(row), "%v", err) }
	gold := answer.NewGoldReader(&task.Target, sheet.File(t.Numbers, t.Len()), refuse)
	gold.Add([][]string{t.Column(tagColumn)})
	var err error
	if s.Gold, err = gold.Finish(); err != nil {
		problems.Addf(t.Name, 0, "the column of tags: %v", err)
	}
	return s, problems.Err()
}

func (t *taggedSolution) parts(problems *table.Problems) harness.RowParts {
	parts := harness.Private.Repeat(t.Len())
	for row, cell := range t.Column(harness.UsageColumn) {
		var known bool
		if parts[row], known = parseUsage(cell); !known {
			problems.Addf(t.Name, t.Line(row), noUsage, table.Quote(cell))
		}
	}
	if problems.Err() == nil && !parts.Has(harness.All) {
		problems.Addf(t.Name, 0, allIgnored)
	}
	return parts
}
