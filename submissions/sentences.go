package submissions

import (
	"slices"
	"strconv"
	"strings"

	"heldout/harness"
	"heldout/harness/bundle"
	"heldout/harness/coded"
	"heldout/harness/phrase"
	"heldout/harness/rowid"
	"heldout/harness/table"
)

// sentencesOf reads a file that has all the tags of a sentence in each row or line. For any other it returns nil.
func (f *filler) sentencesOf(src table.Source) ([]table.Sentence, error) {
	if f.sheet.Task.Sequence == nil || f.form == nil {
		return nil, nil
	}
	lines := table.TagLines{IsTag: f.isValue, Most: f.mostRows()}
	if sentences, err := lines.Read(src); sentences != nil || err != nil {
		return sentences, err
	}
	return f.listsOfTable(src, table.ListColumns(src, f.namesLists))
}

func (f *filler) namesLists(h table.Header) bool {
	return f.sentenceIDs(h) != "" || h.WordLists(f.sheet.Task.Sequence.Word) != "" || len(h.TagLists()) > 0 ||
		slices.ContainsFunc(h, f.saysPredictions)
}

func (f *filler) sentenceIDs(h table.Header) string {
	task := f.sheet.Task
	return h.Named().FirstOf(task.Sequence.Sentence, task.Bundle.KeptIDs, harness.IDColumn)
}

func (f *filler) listsOfTable(src table.Source, lists table.Header) ([]table.Sentence, error) {
	words := lists.WordLists(f.sheet.Task.Sequence.Word)
	others := slices.DeleteFunc(slices.Clone(lists), func(name string) bool { return table.Header{words}.Has(name) })
	// A word such as [1], or a list of chances beside each tag, does not make a table of words one of sentences.
	if len(others) == 0 {
		return nil, nil
	}
	if ofWords, err := f.hasRowForEachWord(src, others); ofWords || err != nil {
		return nil, err
	}
	rows, err := table.Load(src, lists...)
	if err != nil {
		return nil, err
	}
	tags, err := f.tagLists(rows, others)
	if err != nil {
		return nil, err
	}
	return rows.Sentences(f.sentenceIDs(rows.Header), words, tags)
}

// hasRowForEachWord also refuses a table that is far too long, before it is kept in memory.
func (f *filler) hasRowForEachWord(src table.Source, columns table.Header) (bool, error) {
	r, err := table.Open(src, columns...)
	if err != nil {
		return false, err
	}
	defer r.Close()
	rows := 0
	err = r.Each(columns[:1], new(table.Problems), func(batch *table.Batch) error {
		rows += len(batch.Lines)
		return f.tooMany(rows, 0)
	})
	if err != nil || rows != f.sheet.Len() {
		return false, err
	}
	test, err := f.sheet.Inputs()
	return len(test.Sentences()) < rows, err
}

// tagLists returns the column that the caller chose, or else the only one that can be meant.
func (f *filler) tagLists(rows *table.Table, lists table.Header) (string, error) {
	if f.options.Column != "" {
		i := rows.Header.Pick(f.options.Column)
		if i < 0 {
			return "", table.Errorf(f.file, 0, "there is no column %s; choose one of %s",
				table.Quote(f.options.Column), lists)
		}
		f.noteColumn(rows.Header[i])
		return rows.Header[i], nil
	}
	if len(lists) == 1 {
		return lists[0], nil
	}
	// A column that is named as predictions stays in doubt even if its tags are spelt wrongly.
	meant := slices.DeleteFunc(slices.Clone(lists), func(name string) bool {
		tags, _ := table.List(rows.Column(name)[0])
		return !f.holdsValues(tags) && !f.saysPredictions(name) && !strings.Contains(table.Fold(name), "pred")
	})
	if len(meant) == 0 {
		meant = lists
	}
	if len(meant) > 1 {
		return "", table.ColumnsInDoubt(f.file, 0, meant,
			"any of the columns %s could hold the predictions; keep one, or %s", meant, howToChoose)
	}
	f.noteColumn(meant[0])
	return meant[0], nil
}

// takeSentences matches sentences to the sheet's, by their ids if they have the same, and else in order.
func (f *filler) takeSentences(sentences []table.Sentence) error {
	test, err := f.sheet.Inputs()
	if err != nil {
		return err
	}
	sentences = slices.DeleteFunc(sentences, func(s table.Sentence) bool { return len(s.Tags) == 0 })
	wanted := test.Sentences()
	if len(sentences) != len(wanted) {
		return table.Errorf(f.file, 0, "the file has tags for %s, but %s has %s; give a list of tags for each",
			phrase.Count(len(sentences), "sentence"), f.sheet.Rows(), phrase.Thousands(len(wanted)))
	}
	withWords := sentences[0].Words != nil && test.Words().Len() > 0
	sorted, mismatch := f.sortByID(sentences, test)
	switch {
	case mismatch == nil:
		sentences = sorted
	case !withWords && !countUp(sentences):
		return mismatch
	}
	words := make([]table.TaggedWord, 0, test.Len())
	for place, s := range sentences {
		if length := wanted[place].End - wanted[place].Start; len(s.Tags) != length {
			return table.Errorf(f.file, s.Line, "there are %s, but sentence %s of %s has %s; give each word one tag",
				phrase.Count(len(s.Tags), "tag"), phrase.Thousands(place+1), f.sheet.Rows(),
				phrase.Count(length, "word"))
		}
		for i, tag := range s.Tags {
			word := table.TaggedWord{Tag: tag, Sentence: place, Line: s.Line}
			if withWords {
				word.Word = s.Words[i]
			}
			words = append(words, word)
		}
	}
	f.matched = mismatch == nil
	return f.takeWords(func(visit func(table.TaggedWord) error) error {
		for _, w := range words {
			if err := visit(w); err != nil {
				return err
			}
		}
		return nil
	}, withWords)
}

// sortByID puts as many sentences as the test has in its order, or says which id does not fit.
func (f *filler) sortByID(sentences []table.Sentence, test harness.Dataset) ([]table.Sentence, error) {
	var known, given []string
	for i, span := range test.Sentences() {
		known = append(known, test.Columns[test.Task.Sequence.Sentence].At(span.Start))
		given = append(given, sentences[i].ID)
	}
	index, places := rowid.Of(coded.ListOf(known)), make([]int, len(given))
	index.Find(given, places)
	sorted := make([]table.Sentence, len(sentences))
	for i, s := range sentences {
		switch place := places[i]; {
		case place == rowid.NoRow:
			return nil, table.Errorf(f.file, s.Line, "%s is no sentence of %s, which has ids like %s; copy those",
				table.Quote(s.ID), f.sheet.Rows(), table.Quote(known[0]))
		case sorted[place].Tags != nil:
			return nil, table.Errorf(f.file, s.Line, bundle.RepeatedID, table.Quote(s.ID), sorted[place].Line)
		default:
			sorted[place] = s
		}
	}
	return sorted, nil
}

// countUp reports whether the sentences have no ids, or only their places from 0 or from 1.
func countUp(sentences []table.Sentence) bool {
	first := 0
	if sentences[0].ID == "1" {
		first = 1
	}
	for place, s := range sentences {
		if s.ID != "" && s.ID != strconv.Itoa(first+place) || (s.ID == "") != (sentences[0].ID == "") {
			return false
		}
	}
	return true
}
