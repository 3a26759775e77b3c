package audit

import (
	"cmp"

	"heldout/harness/answer"
	"heldout/harness/bundle"
)

// shownOffenders is how many rows a Cause holds.
const shownOffenders = 6

// blame adds an item to a cause that still has room, by its cell in a column.
func (b *bundleRows) blame(cause *bundle.Cause, i int, column, why string) {
	if len(cause.Rows) < shownOffenders {
		cell := b.input(column).At(i).Cell
		cause.Rows = append(
			cause.Rows,
			bundle.Offender{Part: b.items[i].part.String(), Column: column, Cell: cell, Why: why},
		)
	}
}

// cause shows the items of a side that the memoriser knows again.
func (m *memoriser) cause(s side) *bundle.Cause {
	cause := new(bundle.Cause)
	// Grouping by a column keeps together only the rows with the very same value.
	if m.cue.name == m.cue.column {
		cause.Ungrouped = m.cue.column
	}
	for _, i := range s.items {
		if m.lookUp(i) >= 0 {
			m.blame(cause, int(i), cmp.Or(m.cue.column, m.task.Inputs[0]), "a training row has the same "+m.cue.name)
		}
	}
	return cause
}

// giveaways shows the first hidden rows, with their answers beside the first input that tells them.
func giveaways(d *bundle.Draft, columns []string) *bundle.Cause {
	cause := &bundle.Cause{Giveaways: columns}
	form := d.Task.Target.Kind().Gold()
	for row := range min(d.Test.Len(), shownOffenders) {
		cause.Rows = append(cause.Rows, bundle.Offender{
			Part:   d.Parts[row].String(),
			Column: columns[0],
			Cell:   d.Test.Columns[columns[0]].At(row),
			Why:    "its answer is " + answer.Describe(form, d.Test.Target, row),
		})
	}
	return cause
}
