package bundle

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/table"
)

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
	if tagged.tags.Len() == 0 {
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
	t := newTaggedSolution(src.Name, false, 0)
	return t, t.addSentences(sentences)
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
	t := newTaggedSolution(src.Name, true, min(text.SizeHint, mostLikelyRows))
	if text.Wide {
		t.notes = []string{fmt.Sprintf("the answers of %s were read from its column %s", src.Name, column)}
	}
	return t, text.Each(column, func(w table.TaggedWord) error {
		if w.Sentence == len(t.sentences) {
			t.sentences = append(t.sentences, sentenceName(w.Sentence))
		}
		t.addWord(w)
		return nil
	})
}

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
	t := newTaggedSolution(src.Name, words != "", 0)
	t.group = cmp.Or(o.Group, rows.Header.FirstOf(harness.GroupColumn), sentenceColumn)
	t.numbers.SetClasses(tagColumn, rows.Classes(tags))
	t.further = rows
	return t, t.addSentences(sentences)
}
