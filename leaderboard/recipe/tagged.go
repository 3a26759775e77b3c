package recipe

import (
	"errors"
	"strconv"

	"heldout/harness/answer"
	"heldout/harness/table"
	"heldout/leaderboard"
)

// What a task calls the columns of a file that has nothing but tagged sentences.
const (
	sentenceColumn = "sentence"
	wordColumn     = "word"
	tagColumn      = "tag"
)

// lookAtTaggedText surveys a file such as CoNLL. For one that is better read as a table, the survey has no columns.
func lookAtTaggedText(src table.Source) (Survey, error) {
	text, err := table.OpenTagged(src)
	if err != nil || !holdsSentences(text) {
		return Survey{}, nil //nolint:nilerr // What is wrong with it shows when it is read as a table.
	}
	survey := Survey{File: src.Name, Tagged: true}
	for i, tags := range text.Columns {
		var sentences, words, cells []string
		err := text.Each(tags, func(w table.TaggedWord) error {
			if i == 0 {
				sentences = append(sentences, strconv.Itoa(w.Sentence+1))
				words = append(words, w.Word)
			}
			cells = append(cells, w.Tag)
			return nil
		})
		if err != nil {
			return Survey{}, leaderboard.RefuseFile(err, "mend "+src.Name+", and upload it again")
		}
		if i == 0 {
			survey.Rows = len(words)
			survey.Columns = []Column{
				describe(sentenceColumn, sentences, table.Numbers{}), describe(wordColumn, words, table.Numbers{}),
			}
		}
		column := describe(nameOfTags(text, tags), cells, table.Numbers{})
		column.Tags = tags.Name
		survey.Columns = append(survey.Columns, column)
	}
	return survey, nil
}

func nameOfTags(text *table.TaggedText, tags table.TagColumn) string {
	switch {
	case text.Named:
		return tags.Name
	case len(text.Columns) == 1:
		return tagColumn
	}
	return tagColumn + tags.Name
}

// holdsSentences tells tagged words from a table. They fall into sentences of several
// words, and their first line is no table's header: it names words and tags, or has a tag that comes again.
func holdsSentences(text *table.TaggedText) bool {
	const enoughWords, fewestSentences = 2000, 3
	for _, column := range text.Columns {
		if (Column{Name: column.Name}).namesSentence() {
			return false
		}
	}
	tags := text.Columns[0]
	enough := errors.New("enough")
	var words []table.TaggedWord
	err := text.Each(tags, func(w table.TaggedWord) error {
		words = append(words, w)
		if len(words) == enoughWords {
			return enough
		}
		return nil
	})
	if len(words) == 0 {
		return false
	}
	if problems, ok := errors.AsType[*table.Problems](err); ok && problems.List[0].Line < words[0].Line {
		return false
	}
	sentences := words[len(words)-1].Sentence + 1
	return sentences >= fewestSentences && len(words) >= 2*sentences && (text.Named || tags.Counts[words[0].Tag] > 1)
}

func (c Column) namesSentence() bool { return c.called("sentence", "sent") }

// noteTagLists marks the tags of a table that has a sentence in each row, as a list of words beside lists of tags.
func (s *Survey) noteTagLists(t *table.Table, lists table.Header) {
	words := lists.WordLists("")
	if words == "" {
		return
	}
	for i, column := range s.Columns {
		if column.Name == words || !lists.Has(column.Name) {
			continue
		}
		// A list of another length holds the labels of the whole row.
		if _, _, err := table.PairLists(t.Column(words)[0], t.Column(column.Name)[0]); err != nil {
			continue
		}
		tags := t.Classes(column.Name)
		if tags == nil {
			for _, cell := range t.Column(column.Name) {
				items, _ := table.List(cell)
				tags = append(tags, items...)
			}
		}
		s.Columns[i].Tags = column.Name
		s.Columns[i].Spans = markSpans(tags)
	}
}

// markSpans reports whether some cells are mostly tags such as O and B-PER.
func markSpans(cells []string) bool {
	tags, inside := 0, false
	for _, cell := range cells {
		if tag, isTag := answer.ParseTag(cell); isTag {
			tags++
			inside = inside || tag.Prefix == 'I' || len(cell) > 1
		}
	}
	return inside && 10*tags > 9*len(cells)
}

// forTagging suggests that words are tagged, if the target holds the tags of sentences, or each row is a word of one.
func (s Survey) forTagging(c Choices) (suggested Choices, tagging bool) {
	c.Sentence, c.Word = sentenceColumn, wordColumn
	if c.Tags == "" {
		c.Word = s.firstColumn(func(column Column) bool {
			return column.Name != c.Target && column.Words < 1.5 && (table.Header{"word", "token"}).Has(column.Name)
		}).Name
		c.Sentence = s.firstColumn(func(column Column) bool {
			// A sentence that is written out is what a word is judged in.
			return column.Name != c.Target && column.namesSentence() && column.Words < 3 && 2*column.Different <= s.Rows
		}).Name
	}
	c.Inputs, c.Group = []string{c.Word}, []string{c.Sentence}
	return c, c.Word != "" && c.Sentence != ""
}
