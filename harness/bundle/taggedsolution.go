package bundle

import (
	"cmp"
	"fmt"
	"slices"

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

// taggedSolution gathers a solution file of sentences, with a row for each word.
type taggedSolution struct {
	file    string
	numbers table.Numbers
	notes   []string
	// hasWords is false for a file with nothing but tags.
	hasWords    bool
	words, tags *coded.Builder
	lines       table.LineNumbers
	// sentenceOf holds each word's place in sentences, which are their names.
	sentenceOf []int32
	sentences  []string
	// further has a row for each sentence, where the file is a table of them.
	further *table.Table
	// group is the column of groups.
	group string
}

func newTaggedSolution(file string, hasWords bool, words int) *taggedSolution {
	return &taggedSolution{
		file:       file,
		hasWords:   hasWords,
		words:      coded.NewBuilder(words),
		tags:       coded.NewBuilder(words),
		sentenceOf: make([]int32, 0, words),
		further:    table.New(file),
		group:      sentenceColumn,
	}
}

// sentenceName is no bare number, which a submission's own numbering could be taken for.
func sentenceName(place int) string { return fmt.Sprintf("sentence-%09d", place+1) }

func (t *taggedSolution) addWord(w table.TaggedWord) {
	t.lines.Add(len(t.sentenceOf), w.Line)
	t.sentenceOf = append(t.sentenceOf, int32(w.Sentence))
	t.words.AddOne(w.Word)
	t.tags.AddOne(w.Tag)
}

func (t *taggedSolution) addSentences(sentences []table.Sentence) error {
	var problems table.Problems
	firstLine := map[string]int{}
	for place, s := range sentences {
		name := cmp.Or(s.ID, sentenceName(place))
		if line, seen := firstLine[name]; seen {
			problems.Addf(t.file, s.Line, RepeatedID, table.Quote(name), line)
		}
		firstLine[name] = s.Line
		t.sentences = append(t.sentences, name)
		if s.Words == nil {
			s.Words = make([]string, len(s.Tags))
		}
		for i, tag := range s.Tags {
			t.addWord(table.TaggedWord{Word: s.Words[i], Tag: tag, Sentence: place, Line: s.Line})
		}
	}
	return problems.Err()
}

// column returns a value for each word, or nothing if the file has no such column.
func (t *taggedSolution) column(name string) coded.Column {
	switch {
	case table.Header{sentenceColumn}.Has(name):
		return coded.Recode(slices.Clone(t.sentenceOf), t.sentences)
	case table.Header{wordColumn}.Has(name):
		return t.words.Column
	case table.Header{tagColumn}.Has(name):
		return t.tags.Column
	case t.further.Header.Has(name):
		return coded.Of(t.further.Column(name)).Select(t.sentenceOf)
	}
	return coded.Column{}
}

// solution makes the task one of tagging words.
func (t *taggedSolution) solution(task *harness.Task) (*Solution, error) {
	task.Target.Name = tagColumn
	task.Sequence = &harness.Sequence{Sentence: sentenceColumn, Word: wordColumn}
	task.Inputs = []string{sentenceColumn, wordColumn}
	s := &Solution{Sheet: t.sheet(task), Group: t.column(t.group), Columns: map[string]coded.Column{}}
	for _, name := range task.Slices {
		s.Columns[name] = t.column(name)
	}

	var problems table.Problems
	s.Parts = t.parts(&problems)
	if empty := slices.Index(s.Group.Names, ""); empty >= 0 {
		line := t.lines.At(slices.Index(s.Group.Codes, int32(empty)))
		problems.Addf(t.file, line, "the cell for %s is empty; give each row a group", t.group)
	}
	refuse := func(row int, err error) { problems.Addf(t.file, t.lines.At(row), "%v", err) }
	var err error
	s.Gold, err = answer.ReadGold(&task.Target, s.File(t.numbers, s.Len()), []coded.Column{t.tags.Column}, refuse)
	if err != nil {
		problems.Addf(t.file, 0, "the column of tags: %v", err)
	}
	return s, problems.Err()
}

func (t *taggedSolution) sheet(task *harness.Task) *Sheet {
	inputs := harness.Dataset{
		Task:    task,
		IDs:     coded.Counting("word-", 0, t.tags.Len()),
		Columns: map[string]coded.Column{sentenceColumn: t.column(sentenceColumn)},
	}
	if t.hasWords {
		inputs.Columns[wordColumn] = t.words.Column
	}
	return &Sheet{
		Task:         task,
		Stage:        harness.Test,
		IDs:          rowid.Of(inputs.IDs),
		IDName:       harness.IDColumn,
		InputBytes:   t.words.Size(),
		Inputs:       func() (harness.Dataset, error) { return inputs, nil },
		Bare:         true,
		WithoutUsage: !t.further.Header.Has(harness.UsageColumn),
		Notes:        t.notes,
	}
}

func (t *taggedSolution) parts(problems *table.Problems) harness.RowParts {
	parts := harness.Private.Repeat(t.tags.Len())
	for row, cell := range t.column(harness.UsageColumn).All() {
		var known bool
		if parts[row], known = parseUsage(cell); !known {
			problems.Addf(t.file, t.lines.At(row), noUsage, table.Quote(cell))
		}
	}
	if problems.Err() == nil && !parts.Has(harness.All) {
		problems.Addf(t.file, 0, allIgnored)
	}
	return parts
}
