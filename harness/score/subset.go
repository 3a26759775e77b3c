package score

import (
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"

	"heldout/harness"
	"heldout/harness/bundle"
	"heldout/harness/coded"
	"heldout/harness/metric"
	"heldout/harness/stats"
)

// Past MostGroups, groups are dealt by a hash of their names into Blocks, and the blocks
// are resampled. Their sums are as independent as the groups', so the interval
// is the same but for chance, and its cost no longer grows with the groups.
const (
	MostGroups = 4096
	Blocks     = 2048
)

// subset is some rows of a solution that are scored together. Its Groups are
// put off, since scores without intervals need no sorting.
type subset struct {
	metric.Sample
	// name is the value of a slice that the rows have.
	name   string
	groups int
}

// grouping cuts a solution into subsets. What a resample draws depends on the names
// of a subset's groups alone: not on the order of the file, nor on any other rows.
type grouping struct {
	solution *bundle.Solution
	// groupOf is each row's group, and blockOf its block.
	groupOf, blockOf func() []int32
	// places lends room for a number for each group, so that many small subsets do not take quadratic time.
	places sync.Pool
}

func newGrouping(solution *bundle.Solution) *grouping {
	g := &grouping{solution: solution}
	g.places.New = func() any { return new(make([]int32, len(solution.Group.Names))) }
	g.blockOf = sync.OnceValue(g.dealBlocks)
	g.groupOf = func() []int32 { return solution.Group.Codes }
	if g.rowsAreGroups() {
		g.groupOf = sync.OnceValue(func() []int32 { return coded.RowNumbers(solution.Len()) })
	}
	return g
}

// rowsAreGroups reports whether each row is a group, named by its id.
func (g *grouping) rowsAreGroups() bool { return g.solution.Group.Codes == nil }

func (g *grouping) dealBlocks() []int32 {
	if g.rowsAreGroups() {
		blocks := make([]int32, g.solution.Len())
		for row := range blocks {
			blocks[row] = int32(xxhash.Sum64String(g.solution.IDs.At(row)) % Blocks)
		}
		return blocks
	}
	group := g.solution.Group
	blocks := make([]int32, len(group.Names))
	for code, name := range group.Names {
		blocks[code] = int32(xxhash.Sum64String(name) % Blocks)
	}
	return coded.Pick(blocks, group.Codes)
}

// inBlocks reports whether so many groups are dealt into blocks.
func (g *grouping) inBlocks(groups int) bool {
	return groups > MostGroups && !g.solution.PlainBootstrap
}

func (g *grouping) newSubset(name string, rows []int32) *subset {
	count := g.countGroups(rows)
	groups := sync.OnceValue(func() *metric.Groups {
		if g.inBlocks(count) {
			return metric.NewBlocks(rows, g.blockOf(), Blocks)
		}
		return metric.NewGroups(g.inOrderOfGroups(rows), g.groupOf())
	})
	return &subset{metric.Sample{Rows: rows, Groups: groups}, name, count}
}

// inOrderOfGroups sorts rows by the names of their groups.
func (g *grouping) inOrderOfGroups(rows []int32) []int32 {
	if g.rowsAreGroups() {
		return g.solution.IDs.Sorted(rows)
	}
	group := g.solution.Group
	present := g.groupsAmong(rows)
	placeOf := g.places.Get().(*[]int32)
	defer g.places.Put(placeOf)
	for place, i := range coded.OrderOfNames(len(present), func(i int) string { return group.Names[present[i]] }) {
		(*placeOf)[present[i]] = int32(place)
	}
	sorted, _ := stats.Bucket(rows, len(present), func(row int32) int32 { return (*placeOf)[group.Codes[row]] })
	return sorted
}

// groupsAmong returns each group that some rows have, once.
func (g *grouping) groupsAmong(rows []int32) []int32 {
	group := g.solution.Group
	const fewRows = 64
	if fewRows*len(rows) < len(group.Names) {
		return slices.Compact(slices.Sorted(slices.Values(coded.Pick(group.Codes, rows))))
	}
	seen := make([]bool, len(group.Names))
	for _, row := range rows {
		seen[group.Codes[row]] = true
	}
	return slices.DeleteFunc(coded.RowNumbers(len(seen)), func(code int32) bool { return !seen[code] })
}

func (g *grouping) countGroups(rows []int32) int {
	if g.rowsAreGroups() {
		return len(rows)
	}
	return len(g.groupsAmong(rows))
}

// whole returns all the rows of a part.
func (g *grouping) whole(part harness.Part) *subset {
	return g.newSubset("", g.solution.Parts.Rows(part, nil))
}

// by returns a subset for each value of a column that the part has.
func (g *grouping) by(column coded.Column, part harness.Part) []*subset {
	var subsets []*subset
	for name, rows := range column.Partition(g.solution.Parts.Rows(part, nil)) {
		subsets = append(subsets, g.newSubset(name, rows))
	}
	return subsets
}
