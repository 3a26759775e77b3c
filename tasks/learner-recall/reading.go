package recall

import (
	"errors"
	"fmt"
	"slices"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/coded"
	"heldout/harness/table"
	"heldout/tasks/learner-recall/learner"
)

// Reading is one text of a Recall task, as the learner model sees it.
type Reading struct {
	harness.Span
	// Mentions are those of its content words, and Rows holds the row of each.
	Mentions []learner.Mention
	Rows     []int
	// Words holds the plain form of each of the mentions' words.
	Words []string
}

// Readings returns the readings of a Recall task. Constraints holds one for each
// row, or is nil where they do not matter.
func Readings(data harness.Dataset, constraints []float64) ([]Reading, error) {
	sentences, errSentences := Numbers(data, SentenceNumberColumn)
	positions, errPositions := Numbers(data, PositionColumn)
	content, errContent := Numbers(data, ContentColumn)
	if err := errors.Join(errSentences, errPositions, errContent); err != nil {
		return nil, err
	}
	var readings []Reading
	for _, span := range data.Sentences() {
		words := coded.Of(data.Columns[WordColumn].Between(span.Start, span.End))
		reading := Reading{Span: span, Words: words.Names}
		for row := span.Start; row < span.End; row++ {
			if content[row] == 0 {
				continue
			}
			mention := learner.Mention{
				Word:     int(words.Codes[row-span.Start]),
				Sentence: int(sentences[row]),
				Position: int(positions[row]),
			}
			if constraints != nil {
				mention.Constraint = constraints[row]
			}
			reading.Mentions = append(reading.Mentions, mention)
			reading.Rows = append(reading.Rows, row)
		}
		readings = append(readings, reading)
	}
	return readings, nil
}

// humanReadings returns labelled readings with their cloze values as the constraints.
func humanReadings(data harness.Dataset) ([]Reading, error) {
	cloze, err := Numbers(data, ClozeColumn)
	if err != nil {
		return nil, err
	}
	if row := slices.IndexFunc(cloze, func(share float64) bool { return share < 0 || share > 1 }); row >= 0 {
		return nil, fmt.Errorf("the %s of id %s is %v; give a share from 0 to 1",
			ClozeColumn, table.Quote(data.IDs.At(row)), cloze[row])
	}
	return Readings(data, cloze)
}

// Numbers reads a column that holds a number in each row.
func Numbers(data harness.Dataset, column string) ([]float64, error) {
	values := make([]float64, data.Len())
	var numbers table.Numbers
	for row, cell := range data.Columns[column].All() {
		value, err := numbers.Number(cell)
		if err != nil {
			return nil, fmt.Errorf("the %s of id %s: %w", column, table.Quote(data.IDs.At(row)), err)
		}
		values[row] = value
	}
	return values, nil
}

// Switch switches some of the reading's mentions in a dataset's predictions.
func (r Reading) Switch(predictions answer.Values, mentions []int) {
	for _, mention := range mentions {
		predictions[r.Rows[mention]] = 1
	}
}

// switched returns the mentions that predictions switch.
func (r Reading) switched(predictions answer.Values) []learner.Mention {
	var mentions []learner.Mention
	for i, row := range r.Rows {
		if predictions[row] != 0 {
			mentions = append(mentions, r.Mentions[i])
		}
	}
	return mentions
}
