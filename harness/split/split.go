package split

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sync"

	"heldout/harness"
	"heldout/harness/bundle"
	"heldout/harness/content"
)

// Pool stands for the part of a row that may be dealt to any.
const Pool = harness.InTrain | harness.InDev | harness.InTest

// Plan says how to split.
type Plan struct {
	Seed bundle.Seed
	// Given holds the parts that each row may go to: Pool or, for a row of a published file, InTest or InDev.
	Given harness.RowParts
	// Shuffled are the published files whose rows are put in the seed's order too: InTest, InDev or both.
	Shuffled harness.PartSet
	// DevShare is the share of the groups that is dealt to a development set.
	DevShare float64
	// PrivateOnly marks the rows whose groups are kept out of all other parts. It may be nil.
	PrivateOnly []bool
	// Like, if set, is another bundle, whose rows keep their parts here. With
	// OwnOptions they are dealt as the plan says, and refused if that would move them.
	Like       *bundle.Contents
	OwnOptions bool
}

// Reorders reports whether the seed, and not its file, decides where a row stands.
func (p Plan) Reorders(row int) bool { return p.Given[row] == Pool || p.Given[row]&p.Shuffled != 0 }

// Result is a split, ready to audit and, after NumberRows, to write.
type Result struct {
	bundle.Draft
	// Dropped counts the published training and development rows that PrivateOnly left out.
	Dropped int
}

// groupNameLength gives about 60 bits, so that no two of a million groups share a name.
const groupNameLength = 14

// names returns what the bundle calls each group.
func (g groups) names(seed bundle.Seed) []string {
	names := make([]string, len(g.keys))
	hasher := seed.Hasher("group name")
	for group, key := range g.keys {
		names[group] = hasher.Letters(groupNameLength, key)
	}
	return names
}

// Deal splits labelled rows, which must hold the task's group and slice
// columns. It names the task's source after its groups if it has none.
func Deal(d harness.Dataset, plan Plan) (*Result, error) {
	units := d.Sentences()
	values := cells(d.BySpan(units, slices.Concat(d.Task.Inputs, d.Task.Group)...))
	// These three only read the rows, and each is slow on a long file.
	var shuffled []int
	var spellings []content.Column
	var beside sync.WaitGroup
	beside.Go(func() { shuffled = order(d.Task, units, values, plan) })
	beside.Go(func() { spellings = values.contents(d.Task.Group) })
	g := findGroups(d.Task, units, values)
	beside.Wait()
	if d.Task.Source == "" {
		d.Task.Source = "data-" + g.fingerprint()
	}
	g = joinTwins(d.Task, units, values, g, spellings, plan)
	names := g.names(plan.Seed)
	d.Groups = g.byRow(names, units)
	parts, err := newDealer(d, units, values, g, plan).deal(names)
	if err != nil {
		return nil, err
	}

	result := &Result{
		Draft: bundle.Draft{Task: d.Task, Seed: plan.Seed, PublishedOrder: slices.Min(plan.Given) != Pool},
	}
	rowsIn := func(wanted harness.PartSet) []int32 {
		var rows []int32
		for _, i := range shuffled {
			if parts[i]&wanted == 0 {
				continue
			}
			for row := units[i].Start; row < units[i].End; row++ {
				rows = append(rows, int32(row))
			}
		}
		return rows
	}
	beside.Go(func() { result.Train = d.Select(rowsIn(harness.InTrain)) })
	result.Dev = d.Select(rowsIn(harness.InDev))
	result.Test = d.Select(rowsIn(harness.InTest))
	for _, i := range shuffled {
		if parts[i]&harness.InTest != 0 {
			result.Parts = append(result.Parts, slices.Repeat(parts[i:i+1], units[i].End-units[i].Start)...)
		}
	}
	beside.Wait()
	result.Dropped = d.Len() - result.Train.Len() - result.Dev.Len() - result.Test.Len()
	result.Number()
	return result, nil
}

// order shuffles the units by a keyed hash of their inputs, so that a place
// tells nothing and does not depend on the labels. A published file keeps its order.
func order(task *harness.Task, units []unit, values cells, plan Plan) []int {
	type place struct {
		key  uint64
		unit int
	}
	places := make([]place, len(units))
	hasher := plan.Seed.Hasher("row order " + task.Name)
	for i, key := range contentKeys(task, len(units), values) {
		places[i].unit = i
		if plan.Reorders(units[i].Start) {
			places[i].key = hasher.Uint64(string(binary.BigEndian.AppendUint64(nil, key)))
		}
	}
	slices.SortFunc(places, func(a, b place) int { return cmp.Or(cmp.Compare(a.key, b.key), a.unit-b.unit) })
	shuffled := make([]int, len(units))
	for i, p := range places {
		shuffled[i] = p.unit
	}
	return shuffled
}
