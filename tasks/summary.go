package tasks

import (
	"fmt"
	"slices"
	"strings"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/bundle"
	"heldout/harness/phrase"
	"heldout/harness/split"
	"heldout/harness/stats"
)

// Prepared describes a bundle that has been made. It never holds the seed.
type Prepared struct {
	Task  *harness.Task    `json:"task"`
	Parts []PartSummary    `json:"parts"`
	Audit []bundle.Finding `json:"audit"`
	// Notes are what the organiser should know before hosting the bundle.
	Notes []string `json:"notes"`
}

// PartSummary counts what is in train, dev, public or private.
type PartSummary struct {
	Name   harness.Part `json:"name"`
	Rows   int          `json:"rows"`
	Groups int          `json:"groups"`
	// Labels counts the rows of each label. For a target that is a number there is Mean instead.
	Labels map[string]int `json:"labels,omitempty"`
	Mean   *float64       `json:"mean,omitempty"`
	// Slices counts the rows with each value of each slice.
	Slices map[string]map[string]int `json:"slices,omitempty"`
}

func summarise(result *split.Result, audit []bundle.Finding, notes []string) *Prepared {
	p := &Prepared{Task: result.Task, Audit: audit, Notes: append([]string{}, notes...)}
	p.count(harness.Train, result.Train)
	p.count(harness.Dev, result.Dev)
	for _, part := range []harness.Part{harness.Public, harness.Private} {
		p.count(part, result.Test.Select(result.Parts.Rows(part, nil)))
	}

	for _, part := range p.Parts {
		lacking := slices.DeleteFunc(p.Labels(), func(label string) bool { return part.Labels[label] > 0 })
		if len(lacking) > 0 {
			p.notef("%s has no row labelled %s", part.Name, phrase.OneOf(lacking))
		}
		if part.Groups < stats.FewGroups {
			p.notef("%s has only %s; with under %d, close systems cannot be told apart on it",
				part.Name, phrase.Count(part.Groups, "group"), stats.FewGroups)
		}
	}
	p.noteEmptyGroups(result)
	if result.Dropped > 0 {
		p.notef("--private-only left out %s of the training and development files", phrase.Count(result.Dropped, "row"))
	}
	if result.Seed.Guessable() && !result.Task.Bundle.Synthetic {
		p.notef("a short seed can be guessed, and tells which rows are public; for a competition, leave --seed out")
	}
	return p
}

// noteEmptyGroups counts the rows that a group column holds to no others, as after cells were unmerged.
func (p *Prepared) noteEmptyGroups(result *split.Result) {
	for _, column := range p.Task.Group {
		// A sentence has its words to go by.
		if p.Task.HoldsSentences(column) {
			continue
		}
		empty, rows := 0, 0
		for _, part := range []harness.Dataset{result.Train, result.Dev, result.Test} {
			rows += part.Len()
			units := part.Sentences()
			for i, cell := range part.BySpan(units, column)[column].All() {
				if strings.TrimSpace(cell) == "" {
					empty += units[i].End - units[i].Start
				}
			}
		}
		if empty > 0 {
			p.notef("%s is empty in %s of the %s, so it keeps those with no others; "+
				"if an empty cell means the same as the one above, fill it in and prepare again",
				column, phrase.Thousands(empty), phrase.Count(rows, "row"))
		}
	}
}

// Labels returns the labels that the task lists, or the steps of its scale, in order.
func (p *Prepared) Labels() []string { return slices.Clone(answer.Labels(&p.Task.Target)) }

func (p *Prepared) notef(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

func (p *Prepared) count(name harness.Part, d harness.Dataset) {
	if d.Len() == 0 {
		return
	}
	part := PartSummary{
		Name:   name,
		Rows:   d.Len(),
		Groups: len(d.Groups.Names),
		Labels: answer.CountLabels(&p.Task.Target, d.Target),
		Mean:   answer.Mean(&p.Task.Target, d.Target),
		Slices: map[string]map[string]int{},
	}
	for _, slice := range p.Task.Slices {
		part.Slices[slice] = map[string]int{}
		for _, value := range d.Columns[slice].All() {
			part.Slices[slice][value]++
		}
	}
	p.Parts = append(p.Parts, part)
}
