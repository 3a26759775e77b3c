package bundle

import (
	"fmt"
	"slices"

	"heldout/harness"
	"heldout/harness/phrase"
	"heldout/harness/table"
)

const (
	// stockShare of a task's values, and fewer than stockValues of them, may be in an unrelated task too.
	stockShare  = 0.05
	stockValues = 10
)

// comparison holds two bundles' indexes of one kind.
type comparison struct{ ours, theirs index }

func (c comparison) reversed() comparison { return comparison{c.theirs, c.ours} }

// chance is the share of the values that unrelated data of the same kind would have in common.
func (c comparison) chance() float64 { return max(c.ours.repeatRate(), c.theirs.repeatRate()) }

// shared counts the values that name one of our groups and that they have too.
// Their share is of the smaller bundle's values.
func (c comparison) shared() (count int, share float64) {
	telling := 0
	for hash, at := range c.ours {
		if at.others > 0 {
			continue
		}
		telling++
		if _, found := c.theirs[hash]; found {
			count++
		}
	}
	return count, float64(count) / float64(max(1, min(telling, len(c.theirs))))
}

// comparisons returns the ways in which a row can be recognised in the other bundle: by a text in any column,
// by its values in the inputs of the same name, or by all its inputs under other names.
// Where the inputs of the same name do not tell rows apart, alike is false.
func (c *Contents) comparisons(other *Contents) (all []comparison, alike bool) {
	isCategory := func(c comparison) bool { return c.ours.isCategory() || c.theirs.isCategory() }
	ours, theirs := c.sharedColumns(other)
	byName := comparison{c.combinations(ours), other.combinations(theirs)}
	all = []comparison{{c.phrases(), other.phrases()}, byName}
	if len(c.columns) == len(other.columns) && len(ours) < len(c.columns) {
		all = append(all, comparison{c.wholeRows(), other.wholeRows()})
	}
	return slices.DeleteFunc(all, isCategory), len(ours) > 0 && !isCategory(byName)
}

// exposure counts the values of our hidden rows that they have in a less secret part.
type exposure struct {
	hidden, exposed int
	// moved counts the exposed values that they do not have in our part as well.
	moved int
	// example is our first exposed value, and theirParts where they have it.
	example    location
	theirParts harness.PartSet
}

func (c comparison) exposure() exposure {
	var e exposure
	for hash, at := range c.ours {
		// What a bundle repeats among its own groups or parts is its audit's matter.
		if at.others > 0 || at.parts&harness.InTrain != 0 {
			continue
		}
		e.hidden++
		their, found := c.theirs[hash]
		if !found || their.parts.LeastSecret() >= at.parts.LeastSecret() {
			continue
		}
		earlier := at.row < e.example.row || at.row == e.example.row && at.column < e.example.column
		if e.exposed == 0 || earlier {
			e.example, e.theirParts = at, their.parts
		}
		e.exposed++
		if their.parts&at.parts == 0 {
			e.moved++
		}
	}
	return e
}

// leaks reports whether an exposure is more than chance. In two bundles of the same rows, none is.
func (c comparison) leaks(e exposure) bool {
	chance := c.chance()
	count, share := c.shared()
	if count >= stockValues && share > (1+chance)/2 && e.moved > 0 {
		return true
	}
	return e.exposed >= stockValues && float64(e.exposed) > (chance+stockShare)*float64(e.hidden)
}

// CheckOverlap refuses to host a bundle beside another if either hands out, or gives feedback on,
// rows that the other hides.
func (c *Contents) CheckOverlap(hosted *Contents) error {
	comparisons, alike := c.comparisons(hosted)
	for _, comparison := range comparisons {
		if e := comparison.reversed().exposure(); comparison.reversed().leaks(e) {
			return c.overlapError(hosted, hosted, c, e)
		}
		if e := comparison.exposure(); comparison.leaks(e) {
			return c.overlapError(hosted, c, hosted, e)
		}
	}
	if alike || c.task.Source != hosted.task.Source {
		return nil
	}
	return c.checkGroupNames(hosted)
}

func (c *Contents) remedy(hosted *Contents) string {
	const like = "prepare it again with --like and the folder of the hosted bundle"
	if c.manifest.PublishedOrder == hosted.manifest.PublishedOrder {
		return like
	}
	return like + ", and with --test and --dev files only as that had them"
}

func (c *Contents) overlapError(hosted, hiding, showing *Contents, e exposure) error {
	column := hiding.columns[e.example.column]
	return fmt.Errorf(
		"%s and the hosted %s have the same rows in different parts, so one would give away hidden rows "+
			"of the other: the row with %s %s is in the %s part of %s and in the %s part of %s (%s in all); %s",
		c.name,
		hosted.name,
		column.name,
		table.Quote(column.At(int(e.example.row)).Cell),
		e.example.parts,
		hiding.name,
		e.theirParts,
		showing.name,
		phrase.Count(e.exposed, "such value"),
		c.remedy(hosted),
	)
}

// checkGroupNames is for two tasks that name one source and have no inputs to compare, such as
// one on titles and one on abstracts. Only their groups' names can show that they share a split.
func (c *Contents) checkGroupNames(hosted *Contents) error {
	names := comparison{c.groupNames, hosted.groupNames}
	shared, _ := names.shared()
	moved := names.exposure().moved + names.reversed().exposure().moved
	if c.manifest.Seed == hosted.manifest.Seed && shared > 0 && moved == 0 {
		return nil
	}
	return fmt.Errorf("%s and the hosted %s both come from %s but do not hide the same groups, so one may give away "+
		"hidden rows of the other; give both the same group columns, and %s",
		c.name, hosted.name, c.task.Source, c.remedy(hosted))
}

// PartsOfGroups returns, by name, the parts in which the bundle has the rows of each of d's groups.
// Rows are also recognised by those of the bundle's inputs that d holds as further columns.
// A group with no row that can be recognised goes by its name.
func (c *Contents) PartsOfGroups(d harness.Dataset) map[string]harness.PartSet {
	inputs := slices.Clone(d.Task.Inputs)
	for _, name := range c.task.Inputs {
		if d.Has(name) && !slices.Contains(inputs, name) {
			inputs = append(inputs, name)
		}
	}
	rows := newContents(d, inputs, make(harness.RowParts, d.Len()))
	// A value that the bundle has in several parts settles only what nothing else does.
	parts, unsure := map[string]harness.PartSet{}, map[string]harness.PartSet{}
	comparisons, _ := rows.comparisons(c)
	for _, comparison := range comparisons {
		if _, share := comparison.shared(); share <= comparison.chance() {
			continue
		}
		for hash, at := range comparison.ours {
			group, theirs := rows.groups.At(int(at.row)), comparison.theirs[hash].parts
			switch {
			case at.others > 0:
			case theirs.Several():
				unsure[group] |= theirs
			default:
				parts[group] |= theirs
			}
		}
	}
	for _, name := range rows.groups.Names {
		switch {
		case parts[name] != 0:
		case c.HasGroup(name):
			parts[name] = c.partsOfGroup(name).MostSecret()
		case unsure[name] != 0:
			parts[name] = unsure[name].LeastSecret()
		}
	}
	return parts
}
