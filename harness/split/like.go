package split

import (
	"fmt"

	"heldout/harness"
	"heldout/harness/phrase"
	"heldout/harness/table"
)

// partsInLike returns, for each group, the parts in which the bundle to follow has its rows.
func (p Plan) partsInLike(d harness.Dataset, names []string) []harness.PartSet {
	parts := make([]harness.PartSet, len(names))
	if p.Like == nil {
		return parts
	}
	byName := p.Like.PartsOfGroups(d)
	for group, name := range names {
		parts[group] = byName[name]
	}
	return parts
}

// followLike gives groups the parts that their rows have in another bundle. The seed alone
// would not: other slices, rows or options move the cuts between the parts.
func (d *dealer) followLike(like []harness.PartSet, parts []harness.PartSet, reserved []bool) error {
	moved := 0
	for group, in := range like {
		if in == 0 {
			continue
		}
		if in.Several() {
			return d.straddleError(group, in)
		}
		theirs, ours := in, parts[group]
		if reserved[group] {
			ours = harness.InPrivate
		}
		if !d.plan.OwnOptions {
			parts[group] = theirs
		} else if ours != 0 && ours != theirs && min(ours, theirs) < harness.InPublic {
			moved++
		}
	}
	if moved > 0 {
		return fmt.Errorf("with these options, %s would be hidden in one bundle and shown in the other; leave out "+
			"--hide, --public, --dev and --private-only, since --like alone keeps that bundle's split",
			phrase.Count(moved, "group"))
	}
	return nil
}

// followLikeInTest does the same for a published test file, of which only the public share is ours to deal.
func (d *dealer) followLikeInTest(like []harness.PartSet, parts []harness.PartSet) {
	if d.plan.OwnOptions {
		return
	}
	for group, in := range like {
		if in == harness.InPublic || in == harness.InPrivate {
			parts[group] = in
		}
	}
}

func (d *dealer) straddleError(group int, in harness.PartSet) error {
	column := d.data.Task.Inputs[0]
	if len(d.data.Task.Group) > 0 {
		column = d.data.Task.Group[0]
	}
	first := 0
	for d.groups.of[first] != group {
		first++
	}
	return fmt.Errorf("the rows that belong with %s %s must stay together, but the bundle of --like has some in its "+
		"%s part and some in its %s part; remove the rows that join them or, if this task has larger groups, prepare "+
		"it first and the other one like it",
		column, table.Quote(d.values[column].At(first)), in.LeastSecret(), in.MostSecret())
}
