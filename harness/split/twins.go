package split

import (
	"slices"
	"strings"

	"heldout/harness"
	"heldout/harness/coded"
	"heldout/harness/content"
)

// joinTwins joins the groups that are one by their content: those whose values are spellings of
// one value, and those with rows that have the same inputs. Spellings holds the group columns.
func joinTwins(task *harness.Task, units []unit, values cells, g groups, spellings []content.Column, plan Plan) groups {
	j := &joiner{
		groups: g, sets: newDisjointSets(len(g.keys)),
		keys: slices.Clone(g.keys), rows: slices.Clone(g.rows), settled: plan.settled(g),
	}
	grouped := j.joinSpellings(task, units, spellings, plan.Given)

	hiddenRows := 0
	for _, given := range plan.Given {
		if given == harness.InTest {
			hiddenRows++
		}
	}
	if hiddenRows == 0 && !slices.Contains(grouped, false) {
		return j.result()
	}
	inputs := values.contents(task.Inputs)
	firstWith := map[uint64]int{}
	for i, key := range content.Twins(inputs) {
		given := plan.Given[units[i].Start]
		// Twins in two of the organiser's groups, or in two published files, are for the audit to judge.
		if key == 0 || grouped[i] && given != harness.InTest {
			continue
		}
		key = content.Extend(key, uint64(given))
		first, seen := firstWith[key]
		switch {
		case !seen:
			firstWith[key] = i
		case !grouped[i] || j.rowsWith(first)+j.rowsWith(i) <= hiddenRows/largestJoin:
			j.join(first, i)
		}
	}
	return j.result()
}

// contents reads some columns by their content.
func (values cells) contents(columns []string) []content.Column {
	contents := make([]content.Column, len(columns))
	for c, column := range columns {
		contents[c] = content.NewColumn(values[column])
	}
	return contents
}

// Twins join the organiser's groups up to one in largestJoin of a test file's rows. A chain of
// them could otherwise put the whole file on one board.
const largestJoin = 5

// settled marks the groups that the bundle of Like has. Two of those are never joined, so that it keeps its split.
func (p Plan) settled(g groups) []bool {
	settled := make([]bool, len(g.keys))
	if p.Like == nil {
		return settled
	}
	for group, name := range g.names(p.Seed) {
		settled[group] = p.Like.HasGroup(name)
	}
	return settled
}

// joiner joins groups into sets. Keys, rows and settled describe each set at its root.
type joiner struct {
	groups  groups
	sets    disjointSets
	keys    []string
	rows    []int
	settled []bool
}

// joinSpellings returns, for each unit, whether it has a value in any group column.
func (j *joiner) joinSpellings(
	task *harness.Task,
	units []unit,
	columns []content.Column,
	given []harness.PartSet,
) []bool {
	grouped := make([]bool, len(units))
	// Each value that a unit has in a group column gives it an origin.
	origins := make([]uint64, 0, len(units))
	unitOf := make([]int32, 0, len(units))
	for c, name := range task.Group {
		for i := range units {
			value := columns[c].At(i)
			if strings.TrimSpace(value.Cell) == "" {
				continue
			}
			grouped[i] = true
			origin := value.Key
			// A sentence is the same in any column.
			if value.Words < content.SentenceWords {
				origin = content.Extend(origin, uint64(c))
			}
			// Two published files may have a few like sentences by chance, which the audit weighs as texts.
			var file harness.PartSet
			if sequence := task.Sequence; sequence != nil && name == sequence.Sentence {
				file = given[units[i].Start]
			}
			origins = append(origins, content.Extend(origin, uint64(file)))
			unitOf = append(unitOf, int32(i))
		}
	}
	alike := coded.OfKeys(origins)
	for at, code := range alike.Codes {
		j.join(int(unitOf[alike.Firsts[code]]), int(unitOf[at]))
	}
	return grouped
}

func (j *joiner) setOf(unit int) int { return j.sets.root(j.groups.of[unit]) }

func (j *joiner) rowsWith(unit int) int { return j.rows[j.setOf(unit)] }

// join puts two units' sets under the key of the settled one, or else under the lesser key.
func (j *joiner) join(one, other int) {
	a := j.setOf(one)
	b := j.setOf(other)
	if a == b || j.settled[a] && j.settled[b] {
		return
	}
	key := min(j.keys[a], j.keys[b])
	if j.settled[a] {
		key = j.keys[a]
	} else if j.settled[b] {
		key = j.keys[b]
	}
	j.sets.join(a, b)
	root := j.sets.root(a)
	j.keys[root] = key
	j.rows[root] = j.rows[a] + j.rows[b]
	j.settled[root] = j.settled[a] || j.settled[b]
}

func (j *joiner) result() groups {
	joined := groups{of: make([]int, len(j.groups.of))}
	number := make([]int, len(j.keys))
	for group, key := range j.keys {
		if j.sets.root(group) == group {
			number[group] = len(joined.keys)
			joined.keys = append(joined.keys, key)
			joined.rows = append(joined.rows, j.rows[group])
		}
	}
	for i := range joined.of {
		joined.of[i] = number[j.setOf(i)]
	}
	return joined
}
