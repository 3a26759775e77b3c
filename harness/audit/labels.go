package audit

import (
	"fmt"
	"slices"

	"heldout/harness/answer"
	"heldout/harness/bundle"
	"heldout/harness/table"
)

// mostLabelsTried bounds the labels that are tried one by one, since each takes a pass over all inputs.
const mostLabelsTried = 100

// leakyInputsByLabel is leakyInputs for the whole answer and then, in a label set or a distribution, for
// each label. A column that gives one label away says little about which whole answer a row has.
func leakyInputsByLabel(d *bundle.Draft, gold answers) bundle.Finding {
	kind, perLabel := d.Task.Target.Decided().Kind().(answer.PerLabel)
	if !perLabel || len(kind.LabelNames()) > mostLabelsTried {
		return leakyInputs(d, inputClues(d), gold)
	}
	// The clues are kept, since every label tries them all.
	clues := slices.Values(slices.Collect(inputClues(d)))
	whole := leakyInputs(d, clues, gold)
	if whole.Leak {
		return whole
	}
	shares := kind.Shares(allGold(d))
	for place, label := range kind.LabelNames() {
		own := answers{values: shares.Component(place), classes: 2, dev: gold.dev, test: gold.test}
		if kind.Exclusive() {
			own.rank()
		}
		if finding := leakyInputs(d, clues, own); finding.Leak {
			finding.Detail = fmt.Sprintf("The label is %s. %s", table.Quote(label), finding.Detail)
			return finding
		}
	}
	return whole
}
