// Package split divides labelled rows into parts: train, an optional dev, and
// the hidden public and private parts of the test set.
//
// Rows that belong together, such as the sentences of one document, form a group.
// A system that saw some of a group in training would have an unfair start on the
// rest, so [Deal] assigns each group whole to one part. It first finds the groups
// from the task's group columns, and joins those that are copies of each other by
// content. It then shuffles them by the seed, and fills each part to its share.
// Where a slice has one value throughout each group, it does so for each value
// apart (stratified sampling), so that the parts have a similar mix.
//
// The package reads and writes no files. Package audit checks the result for
// leaks, and package bundle writes it.
package split

import (
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"heldout/harness"
	"heldout/harness/coded"
	"heldout/harness/content"
)

// unit is what is never taken apart: a sentence of a tagging task, or else a row.
type unit = harness.Span

// groups are the sets of units that share, directly or through others, a value in a group column.
type groups struct {
	// of holds each unit's group.
	of []int
	// keys name the groups by their content, and so alike in any task made from it.
	keys []string
	rows []int
}

// cells holds each unit's value in the task's inputs and group columns. That of a sentence's id is the sentence.
type cells map[string]coded.Column

// groupKeys returns the groupKey of each unit's value in each group column in turn.
func groupKeys(task *harness.Task, values cells) coded.Column {
	columns := make([]coded.Column, len(task.Group))
	for c, column := range task.Group {
		columns[c] = values[column].Rename(func(value string) string {
			key := groupKey(value)
			// A sentence is the same in any column; user 7 is not product 7.
			if key != "" && !strings.Contains(key, " ") {
				return "\x00" + strconv.Itoa(c) + ":" + key
			}
			return key
		})
	}
	return coded.Join(columns...)
}

func findGroups(task *harness.Task, units []unit, values cells) groups {
	sets := newDisjointSets(len(units))
	least := make([]string, len(units))
	keys := groupKeys(task, values)
	firstWith := slices.Repeat([]int{-1}, len(keys.Names))
	for at, code := range keys.Codes {
		i, key := at%len(units), keys.Names[code]
		switch {
		case key == "":
		case firstWith[code] >= 0:
			sets.join(firstWith[code], i)
		default:
			firstWith[code] = i
			if least[i] == "" || key < least[i] {
				least[i] = key
			}
		}
	}
	if sequence := task.Sequence; sequence != nil && slices.Contains(task.Group, sequence.Sentence) {
		// Files of tagged words have no column for a sentence's origin, by which to keep its retweets with it.
		eachNearSentence(keys.Names, func(a, b int32) { sets.join(firstWith[a], firstWith[b]) })
	}

	g := groups{of: make([]int, len(units))}
	for i, u := range units {
		if root := sets.root(i); root == i {
			g.of[i] = len(g.keys)
			g.keys = append(g.keys, "")
			g.rows = append(g.rows, 0)
		} else {
			g.of[i] = g.of[root]
		}
		group := g.of[i]
		g.rows[group] += u.End - u.Start
		if least[i] != "" && (g.keys[group] == "" || least[i] < g.keys[group]) {
			g.keys[group] = least[i]
		}
	}
	if slices.Contains(g.keys, "") {
		// A unit with no value to share stands alone, under its own content.
		for i, key := range contentKeys(task, len(units), values) {
			if g.keys[g.of[i]] == "" {
				g.keys[g.of[i]] = "\x01" + string(binary.BigEndian.AppendUint64(nil, key))
			}
		}
	}
	return g
}

// eachNearSentence visits the places of keys that are near copies. Which it finds does not depend on their order.
func eachNearSentence(keys []string, visit func(a, b int32)) {
	places := slices.DeleteFunc(coded.RowNumbers(len(keys)), func(place int32) bool {
		return keys[place] == "" || keys[place][0] == 0
	})
	slices.SortFunc(places, func(a, b int32) int { return strings.Compare(keys[a], keys[b]) })
	content.EachNearPair(coded.Pick(keys, places), func(a, b int) { visit(places[a], places[b]) })
}

// contentKeys tells units apart by their inputs and, among equals, by their order.
func contentKeys(task *harness.Task, units int, values cells) []uint64 {
	keys := make([]uint64, units)
	columns := make([]coded.Column, len(task.Inputs))
	for c, name := range task.Inputs {
		columns[c] = values[name]
	}
	digest := xxhash.New()
	for i := range keys {
		digest.Reset()
		for _, column := range columns {
			_, _ = digest.WriteString(column.At(i)) // a hash takes all that it is given
			_, _ = digest.WriteString("\x00")
		}
		keys[i] = digest.Sum64()
	}
	equals := coded.OfKeys(keys)
	seen := make([]uint32, equals.Distinct())
	for i, code := range equals.Codes {
		keys[i] += uint64(seen[code])
		seen[code]++
	}
	return keys
}

// byRow names each row's group.
func (g groups) byRow(names []string, units []unit) coded.Column {
	codes := make([]int32, len(g.of))
	for i, group := range g.of {
		codes[i] = int32(group)
	}
	return harness.ByRow(coded.Recode(codes, names), units)
}

// fingerprint is the same for any two files with the same groups.
func (g groups) fingerprint() string {
	var sum uint64
	for _, key := range g.keys {
		sum += xxhash.Sum64String(key)
	}
	return hex.EncodeToString(binary.BigEndian.AppendUint64(nil, sum)[:5])
}

// disjointSets keeps the smallest member of each set as its root.
type disjointSets []int

func newDisjointSets(size int) disjointSets {
	sets := make(disjointSets, size)
	for i := range sets {
		sets[i] = i
	}
	return sets
}

func (s disjointSets) root(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s disjointSets) join(a, b int) {
	a = s.root(a)
	b = s.root(b)
	s[max(a, b)] = min(a, b)
}
