package audit

import (
	"fmt"

	"heldout/harness"
	"heldout/harness/bundle"
	"heldout/harness/coded"
)

// leakyIDs tries the ids that a bundle has kept as the only clue to the label.
func leakyIDs(d *bundle.Draft, gold answers) bundle.Finding {
	idsOf := func(rows harness.Dataset) coded.Column { return coded.Of(rows.IDs.Cells()) }
	gain := gainOfIDs(d, gold, idsOf)
	if sequence := d.Task.Sequence; sequence != nil {
		sentencesOf := func(rows harness.Dataset) coded.Column { return rows.Columns[sequence.Sentence] }
		gain = max(gain, gainOfIDs(d, gold, sentencesOf))
	}
	if gain < giveaway {
		return bundle.Finding{Check: "ids", Summary: "the kept ids do not give the label away"}
	}
	return bundle.Finding{
		Check:   "ids",
		Leak:    true,
		Summary: "a row's id gives its label away",
		Detail: fmt.Sprintf("The id alone removes %.0f%% of the errors of a constant guess. Leave out --keep-ids.",
			100*gain),
	}
}

// gainOfIDs learns from the training rows. It also learns from half of the hidden
// groups, since a published file may number its rows in a way of its own.
func gainOfIDs(d *bundle.Draft, gold answers, idsOf func(harness.Dataset) coded.Column) float64 {
	gain := newClue(harness.IDColumn, idsOf(d.Train), idsOf(d.Test)).bestGain(gold)
	for i, rows := range []harness.Dataset{d.Dev, d.Test} {
		first := []int{gold.dev, gold.test}[i]
		var halves [2][]int32
		for row, group := range rows.Groups.Codes {
			halves[group%2] = append(halves[group%2], int32(row))
		}
		if len(halves[1]) == 0 {
			continue
		}
		own := gold
		own.values = append(coded.Pick(gold.values[first:], halves[0]), coded.Pick(gold.values[first:], halves[1])...)
		own.dev, own.test = len(halves[0]), len(halves[0])
		ids := idsOf(rows)
		ownIDs := newClue(harness.IDColumn, ids.Select(halves[0]), ids.Select(halves[1]))
		gain = max(gain, ownIDs.bestGain(own))
	}
	return gain
}
