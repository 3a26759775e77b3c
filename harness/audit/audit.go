// Package audit looks for leaks: ways in which the answer of a hidden row could be
// had without solving the task. It goes by what the rows hold, and trusts no name.
//
// Some checks follow rules. They look for a group or a text that stands in two
// parts, and for an input or an order of rows that gives the answer away. The
// last one catches what the rules miss: it lets a memoriser answer the hidden
// rows, and objects if that does better than it has any right to.
package audit

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/bundle"
	"heldout/harness/phrase"
)

// Draft audits a split. It returns a finding for each check, leak or not.
func Draft(d *bundle.Draft) []bundle.Finding {
	rows := newBundleRows(d)
	var ofInputs []bundle.Finding
	var beside sync.WaitGroup
	beside.Go(func() { ofInputs = []bundle.Finding{sharedGroups(rows), repeatedTexts(rows)} })
	ofAnswers := checkAnswers(d, rows)
	beside.Wait()
	return append(ofInputs, ofAnswers...)
}

// checkAnswers runs the checks that need the gold answers.
func checkAnswers(d *bundle.Draft, rows *bundleRows) (findings []bundle.Finding) {
	if !d.Task.HasGold() {
		return nil
	}
	if kind, ok := d.Task.Target.Kind().(answer.Prose); ok {
		findings = append(findings, shownReferences(d, rows, kind))
	}
	gold := newAnswers(d)
	if d.Task.Bundle.KeptIDs != "" {
		findings = append(findings, leakyIDs(d, gold))
	}
	if d.Train.Len() == 0 {
		return append(findings, leakyPosition(d, gold))
	}
	return append(findings, leakyInputsByLabel(d, gold), leakyPosition(d, gold), memorised(rows, gold))
}

// Bundle audits a bundle from its files.
func Bundle(b *bundle.Bundle) ([]bundle.Finding, error) {
	d := &bundle.Draft{Task: b.Task, PublishedOrder: b.Manifest.PublishedOrder, Dev: harness.Dataset{Task: b.Task}}
	err := b.Verify()
	if err == nil {
		d.Train, err = b.Train()
	}
	if err == nil {
		d.Test, d.Parts, err = b.Labelled(harness.Test)
	}
	if err == nil && b.Task.Bundle.Dev {
		d.Dev, _, err = b.Labelled(harness.Dev)
	}
	if err != nil {
		return nil, err
	}
	return Draft(d), nil
}

// Leaks returns the findings that are leaks.
func Leaks(findings []bundle.Finding) []bundle.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f bundle.Finding) bool { return !f.Leak })
}

func sharedGroups(b *bundleRows) bundle.Finding {
	finding := bundle.Finding{Check: "groups", Summary: "no group is in two parts"}
	partsOf := make([]harness.PartSet, len(b.groups.Names))
	for i, it := range b.items {
		partsOf[b.groups.Codes[i]] |= it.part
	}
	var overlaps []string
	var cause bundle.Cause
	for _, pair := range partPairs {
		shared, rows := b.countRows(pair.later, func(i int) bool {
			shares := partsOf[b.groups.Codes[i]]&pair.earlier != 0
			if shares {
				b.blame(&cause, i, b.task.Inputs[0], "its group is in "+pair.earlier.String())
			}
			return shares
		})
		if shared > 0 {
			overlaps = append(overlaps, fmt.Sprintf("%s of %s %s rows share a source with %s",
				phrase.Thousands(shared), phrase.Thousands(rows), pair.later, pair.earlier))
		}
	}
	if overlaps != nil {
		finding.Leak = true
		finding.Cause = &cause
		finding.Summary = strings.Join(overlaps, ", and ")
		finding.Detail = fmt.Sprintf("They have the same %s. For a split without this, %s.",
			strings.Join(b.task.Group, " or "), poolTheFiles)
	}
	return finding
}

// poolTheFiles is the remedy for a leak between published files.
const poolTheFiles = "give all the files as data, and none with --test or --dev"
