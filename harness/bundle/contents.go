package bundle

import (
	"slices"

	"github.com/cespare/xxhash/v2"

	"heldout/harness"
	"heldout/harness/coded"
	"heldout/harness/content"
	"heldout/harness/table"
)

// Contents is a bundle's rows, in the form in which they are looked for in another bundle.
type Contents struct {
	name     string
	manifest Manifest
	task     *harness.Task
	groups   coded.Column
	// groupNames indexes the groups by their names, which under one seed are the same in every bundle.
	groupNames index
	parts      harness.RowParts
	columns    []namedColumn
}

type namedColumn struct {
	name string
	content.Column
}

// Contents reads every part of the bundle.
func (b *Bundle) Contents() (*Contents, error) {
	rows, parts, err := b.allRows()
	if err != nil {
		return nil, err
	}
	c := newContents(rows, b.Task.Inputs, parts)
	c.name, c.manifest = b.name, b.Manifest
	return c, nil
}

func newContents(d harness.Dataset, inputs []string, parts harness.RowParts) *Contents {
	c := &Contents{task: d.Task, groups: d.Groups, parts: parts}
	c.groupNames = index{}
	for row, name := range d.Groups.All() {
		c.add(c.groupNames, xxhash.Sum64String(name), row, 0)
	}
	sequence := d.Task.Sequence
	for _, name := range inputs {
		switch {
		case sequence != nil && name == sequence.Sentence:
			// Each bundle numbers its sentences anew.
		case sequence != nil && name == sequence.Word:
			c.columns = append(c.columns, namedColumn{name, content.NewColumn(sentenceOfEachWord(d))})
		default:
			c.columns = append(c.columns, namedColumn{name, content.NewColumn(d.Columns[name])})
		}
	}
	return c
}

func sentenceOfEachWord(d harness.Dataset) coded.Column {
	sentences, word := d.Sentences(), d.Task.Sequence.Word
	return harness.ByRow(d.BySpan(sentences, word)[word], sentences)
}

// isPhrase reports whether a value is long enough to be recognised in any column.
func isPhrase(value content.Value) bool {
	// A single word this long is a checksum, an address or the like.
	const longWord = 16
	return value.Key != 0 && (value.Words >= 2 || len(value.Cell) >= longWord)
}

// index says where each of some values, or combinations of values, stands in a bundle.
type index map[uint64]location

// location is the first place of a value, and what the others add.
type location struct {
	row, column int32
	parts       harness.PartSet
	// others counts the further groups that have the value, or rather each change of group from one row with it
	// to the next. It is 0 for a value that only one group has.
	others    int32
	lastGroup int32
}

func (c *Contents) add(to index, hash uint64, row, column int) {
	group := c.groups.Codes[row]
	at, seen := to[hash]
	if !seen {
		at = location{row: int32(row), column: int32(column), lastGroup: group}
	}
	if group != at.lastGroup {
		at.others++
	}
	at.parts, at.lastGroup = at.parts|c.parts[row], group
	to[hash] = at
}

// repeatRate estimates how often a value from a new group is among these by chance:
// as often as a value from one of their groups is in another.
func (x index) repeatRate() float64 {
	repeats, all := 0, 0
	for _, at := range x {
		all += int(at.others) + 1
		if at.others > 0 {
			repeats += int(at.others) + 1
		}
	}
	return float64(repeats) / float64(max(all, 1))
}

// isCategory reports whether the values recur so often that they name no row.
func (x index) isCategory() bool { return x.repeatRate() >= 0.5 }

// phrases indexes the texts of all columns that are no category.
func (c *Contents) phrases() index {
	all := index{}
	for i, column := range c.columns {
		if !slices.Contains(c.task.Texts(), column.name) || !slices.ContainsFunc(column.Values, isPhrase) {
			continue
		}
		if c.combinations([]int{i}).isCategory() {
			continue
		}
		for row := range c.parts {
			if value := column.At(row); isPhrase(value) {
				c.add(all, value.Key, row, i)
			}
		}
	}
	return all
}

// combinations indexes each row by its values in some columns, in the given order.
func (c *Contents) combinations(columns []int) index {
	x := index{}
	if len(columns) == 0 {
		return x
	}
	for row := range c.parts {
		var hash uint64
		for _, column := range columns {
			hash = content.Extend(hash, c.columns[column].At(row).Key)
		}
		c.add(x, hash, row, columns[0])
	}
	return x
}

// sharedColumns returns the places of the inputs that have one name in both tasks.
func (c *Contents) sharedColumns(other *Contents) (ours, theirs []int) {
	for i, column := range c.columns {
		sameName := func(their namedColumn) bool { return table.Fold(their.name) == table.Fold(column.name) }
		if j := slices.IndexFunc(other.columns, sameName); j >= 0 {
			ours, theirs = append(ours, i), append(theirs, j)
		}
	}
	return ours, theirs
}

// wholeRows indexes each row by all its inputs, whatever their names.
func (c *Contents) wholeRows() index {
	columns := make([]int, len(c.columns))
	for i := range columns {
		columns[i] = i
	}
	return c.combinations(columns)
}

// HasGroup reports whether the bundle has a group of this name.
func (c *Contents) HasGroup(name string) bool { return c.partsOfGroup(name) != 0 }

func (c *Contents) partsOfGroup(name string) harness.PartSet {
	return c.groupNames[xxhash.Sum64String(name)].parts
}
