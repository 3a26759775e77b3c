package audit

import (
	"fmt"

	"heldout/harness/bundle"
	"heldout/harness/phrase"
)

// longestCycle is the longest repeating pattern of labels that is looked for.
const longestCycle = 12

// leakyPosition finds hidden files that are sorted by label, or that run through the labels in turn.
func leakyPosition(d *bundle.Draft, gold answers) bundle.Finding {
	finding := bundle.Finding{Check: "order", Summary: "a row's position and id do not give its label away"}
	if !d.PublishedOrder {
		finding.Summary = "the rows are shuffled, and numbered after that"
		if d.Task.Bundle.KeptIDs != "" {
			finding.Summary = "the rows are shuffled"
		}
		return finding
	}
	files := []struct {
		first  int
		groups []int32
	}{{gold.test, d.Test.Groups.Codes}, {gold.dev, d.Dev.Groups.Codes}}
	for _, file := range files {
		if len(file.groups) == 0 {
			continue
		}
		constant := gold.trivial(rowsFrom(file.first, file.first+len(file.groups)))
		for lag := 1; lag <= longestCycle; lag++ {
			t := trial{gold: gold, constant: constant}
			for i := lag; i < len(file.groups); i++ {
				// The rows of one group are alike for good reasons.
				if file.groups[i] != file.groups[i-lag] {
					t.add(gold.values[file.first+i-lag], file.first+i)
				}
			}
			// A sorted file changes label once for each, which is no credit to it.
			if gold.classes > 0 && 4*gold.classes <= t.constantErrors {
				t.guessLoss = max(0, t.guessLoss-float64(gold.classes-1))
			}
			if t.gain() >= giveaway {
				finding.Leak = true
				finding.Summary = "a row's position gives its label away"
				finding.Detail = fmt.Sprintf("The label that stands %s earlier removes %.0f%% of the errors "+
					"of a constant guess. Shuffle the rows of the published file.",
					phrase.Count(lag, "row"), 100*t.gain())
				return finding
			}
		}
	}
	return finding
}
