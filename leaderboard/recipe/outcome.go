package recipe

import (
	"slices"
	"strings"

	"heldout/harness/audit"
	"heldout/harness/bundle"
	"heldout/harness/report"
	"heldout/tasks"
)

// Outcome is a split and its audit, as a page shows them.
type Outcome struct {
	Split *tasks.Prepared
	// Offenders has a table of rows for each leak that can be traced to some.
	Offenders []report.Table
	Mends     []Mend
}

// Mend is a change to the choices that may stop a leak.
type Mend struct {
	Action  string
	Choices Choices
}

// Leaks returns the findings that are leaks.
func (o *Outcome) Leaks() []bundle.Finding { return audit.Leaks(o.Split.Audit) }

// Parts returns the table of what each part holds.
func (o *Outcome) Parts() report.Table {
	t := o.Split.Table()
	t.Caption = "The split"
	for i, note := range t.Notes {
		t.Notes[i] = InFormWords(note)
	}
	return t
}

// Offer adds a way to mend some choices, unless it is there already.
func (o *Outcome) Offer(action string, choices Choices, change func(*Choices)) {
	if slices.ContainsFunc(o.Mends, func(mend Mend) bool { return mend.Action == action }) {
		return
	}
	change(&choices)
	o.Mends = append(o.Mends, Mend{action, choices})
}

func (w *workspace) outcome(prepared *tasks.Prepared, files []File, choices Choices) *Outcome {
	o := &Outcome{Split: prepared}
	for i, note := range prepared.Notes {
		prepared.Notes[i] = w.reword(note)
	}
	published := !choices.Pool && slices.ContainsFunc(files, func(file File) bool { return file.Part != "" })
	for i, finding := range prepared.Audit {
		prepared.Audit[i].Detail = w.reword(finding.Detail)
		if finding.Cause != nil {
			o.Offenders = append(o.Offenders, offenders(finding))
			o.offerFor(finding.Cause, choices, published)
		}
	}
	if published && len(o.Leaks()) > 0 && !choices.AllowLeaks {
		o.Offer("Split all the files afresh", choices, func(c *Choices) { c.Pool = true })
		o.Offer("Keep the split, and say that it leaks", choices, func(c *Choices) { c.AllowLeaks = true })
	}
	return o
}

func (o *Outcome) offerFor(cause *bundle.Cause, choices Choices, published bool) {
	if column := cause.Ungrouped; column != "" && !published && !slices.Contains(choices.Group, column) {
		o.Offer("Group by "+column, choices, func(c *Choices) { c.Group = append(slices.Clone(c.Group), column) })
	}
	givesAway := func(column string) bool { return slices.Contains(cause.Giveaways, column) }
	rest := slices.DeleteFunc(slices.Clone(choices.Inputs), givesAway)
	if 0 < len(rest) && len(rest) < len(choices.Inputs) {
		action := "Take " + strings.Join(cause.Giveaways, " and ") + " out of the inputs"
		o.Offer(action, choices, func(c *Choices) { c.Inputs = rest })
	}
}

func offenders(finding bundle.Finding) report.Table {
	t := report.Table{
		Caption: "Some of the rows that fail the check of " + finding.Check,
		Header:  []string{"Value", "Why", "Column", "Part"},
	}
	for _, row := range finding.Cause.Rows {
		t.Add(report.Texts(short(row.Cell), row.Why, row.Column, row.Part)...)
	}
	return t
}

// Mend returns the one that was offered as an action, or nil.
func (o *Outcome) Mend(action string) *Mend {
	if o == nil {
		return nil
	}
	if i := slices.IndexFunc(o.Mends, func(mend Mend) bool { return mend.Action == action }); i >= 0 {
		return &o.Mends[i]
	}
	return nil
}
