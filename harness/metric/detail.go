package metric

import (
	"slices"

	"heldout/harness/answer"
)

// Detail breaks a score down in the ways that suit its kind of answer. What does not suit is empty.
type Detail struct {
	// Worst holds the texts that are furthest from their references, the worst first.
	Worst []Segment `json:"worst,omitempty"`
	// Classes holds each label that occurs in gold or in the predictions.
	Classes []ClassScore `json:"classes,omitempty"`
	// Confusion counts rows by gold label, then predicted label, in the order of
	// Classes. It is nil for a target with more than MostConfused labels.
	Confusion [][]int `json:"confusion,omitempty"`
	// Spans holds each type of span that occurs in gold or in the predictions.
	Spans []SpanScore `json:"spans,omitempty"`
	// Curves holds each label of a task that asks for probabilities or shares.
	Curves []LabelCurves `json:"curves,omitempty"`
}

// MostConfused is the most classes for which a confusion matrix is made.
const MostConfused = 100

// ClassScore is how a submission did on one label.
type ClassScore struct {
	Label     string  `json:"label"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
	// Support and Predicted count the rows with this gold label and this prediction.
	Support   int `json:"support"`
	Predicted int `json:"predicted"`
}

func (c Counts) score(label string) ClassScore {
	return ClassScore{label, c.Precision(), c.Recall(), c.F1(), int(c.Gold), int(c.Predicted)}
}

// Detail returns the detail of the submission for some rows.
func (g *Gauge) Detail(rows []int32) Detail {
	detail := Break(g.set.gold, g.predicted, rows)
	if g.set.chrF != nil {
		detail.Worst = g.worstSegments(rows)
	}
	return detail
}

// Break returns the detail of the predictions for some rows, but for the worst texts.
func Break(gold *Gold, predicted answer.Column, rows []int32) Detail {
	var detail Detail
	if kind, ok := gold.Target.Kind().(answer.Classes); ok {
		detail.addClasses(answer.ClassNames(kind), newClassTally(gold, predicted), rows)
	}
	detail.addSpans(gold, predicted, rows)
	detail.addPerLabel(gold, predicted, rows)
	return detail
}

func (d *Detail) addClasses(labels []string, tally *classTally, rows []int32) {
	var present []int
	for class, counts := range slices.Collect(eachClass(totalsOf(tally, rows))) {
		if counts.Gold+counts.Predicted > 0 {
			present = append(present, class)
			d.Classes = append(d.Classes, counts.score(labels[class]))
		}
	}
	if len(labels) > MostConfused {
		return
	}
	cells := tally.confusions(rows)
	for _, gold := range present {
		line := make([]int, len(present))
		for i, predicted := range present {
			line[i] = int(cells[gold*tally.answers()+predicted])
		}
		d.Confusion = append(d.Confusion, line)
	}
}
