package harness

import (
	"sync"

	"heldout/harness/coded"
)

// Span is the rows from Start up to, and without, End.
type Span struct{ Start, End int }

// Sentences returns the rows of each sentence of a Sequence task. In any other
// task each row stands alone.
func (d Dataset) Sentences() []Span {
	var sentences coded.Column
	count := d.Len()
	if d.Task.Sequence != nil {
		sentences = d.Columns[d.Task.Sequence.Sentence]
		count = len(sentences.Names)
	}
	sentence := sentences.Codes
	spans := make([]Span, 0, count)
	for row := range d.Len() {
		if sentence != nil && row > 0 && sentence[row] == sentence[row-1] {
			spans[len(spans)-1].End++
		} else {
			spans = append(spans, Span{row, row + 1})
		}
	}
	return spans
}

// BySpan returns some columns with a value for each span: that of its first row or, for the words of a Sequence task
// and for their sentence's id, the sentence itself. The spans must cover the rows, in order.
func (d Dataset) BySpan(spans []Span, columns ...string) map[string]coded.Column {
	texts := sync.OnceValue(func() coded.Column { return d.joinWords(spans) })
	firstRows := sync.OnceValue(func() []int32 {
		rows := make([]int32, len(spans))
		for i, span := range spans {
			rows[i] = int32(span.Start)
		}
		return rows
	})
	values := map[string]coded.Column{}
	for _, name := range columns {
		switch {
		case d.Task.HoldsSentences(name):
			values[name] = texts()
		case len(spans) == d.Len():
			values[name] = d.Columns[name]
		default:
			values[name] = d.Columns[name].Select(firstRows())
		}
	}
	return values
}

// HoldsSentences reports whether a column is that of a tagging task's words, or of their sentence's id.
func (t *Task) HoldsSentences(column string) bool {
	return t.Sequence != nil && (column == t.Sequence.Sentence || column == t.Sequence.Word)
}

func (d Dataset) joinWords(spans []Span) coded.Column {
	words := d.Words()
	texts := make([]string, len(spans))
	var text []byte
	for i, span := range spans {
		text = text[:0]
		for row := span.Start; row < span.End; row++ {
			text = append(text, words.At(row)...)
			text = append(text, ' ')
		}
		texts[i] = string(text[:len(text)-1])
	}
	return coded.Of(texts)
}

// ByRow gives each row the value of its span. The spans must cover the rows, in order.
func ByRow(values coded.Column, spans []Span) coded.Column {
	if len(spans) == 0 {
		return values
	}
	codes := make([]int32, spans[len(spans)-1].End)
	for i, span := range spans {
		for row := span.Start; row < span.End; row++ {
			codes[row] = values.Codes[i]
		}
	}
	return coded.Column{Codes: codes, Names: values.Names}
}
