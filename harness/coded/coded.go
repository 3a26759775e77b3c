// Package coded holds columns of text compactly. A group's name, a slice's value
// or a label stands in many rows, so a Column keeps each value once and gives
// each row a small number. Rows are numbered with int32 throughout, which halves
// the memory that lists of them take.
package coded

import (
	"iter"
	"slices"
	"strings"

	"heldout/harness/parallel"
	"heldout/harness/stats"
	"heldout/harness/table"
)

// Column is a column that keeps each of its values once. Columns share their memory, so none is ever changed.
type Column struct {
	// Codes holds, for each row, an index into Names.
	Codes []int32
	// Names are in the order in which they first appear.
	Names []string
}

// Of returns the cells of one or more columns, end to end, as a Column.
func Of(columns ...[]string) Column {
	rows := 0
	for _, cells := range columns {
		rows += len(cells)
	}
	builder := NewBuilder(rows)
	for _, cells := range columns {
		builder.Add(cells)
	}
	return builder.Column
}

// OfEach returns each of some named columns as a Column.
func OfEach(columns map[string][]string) map[string]Column {
	made := make(map[string]Column, len(columns))
	for name, cells := range columns {
		made[name] = Of(cells)
	}
	return made
}

// Join returns some columns end to end.
func Join(columns ...Column) Column {
	columns = slices.DeleteFunc(slices.Clone(columns), func(c Column) bool { return c.Len() == 0 })
	if len(columns) == 1 {
		return columns[0]
	}
	names := NewBuilder(0)
	var codes []int32
	for _, column := range columns {
		before := names.Len()
		names.Add(column.Names)
		codes = append(codes, Pick(names.Codes[before:], column.Codes)...)
	}
	return Column{Codes: codes, Names: names.Names}
}

// Cross returns a column with a value for each pair of values that two columns have in one row.
func Cross(a, b Column) Column {
	crossed := Column{Codes: make([]int32, a.Len())}
	codes := map[[2]int32]int32{}
	for row := range crossed.Codes {
		pair := [2]int32{a.Codes[row], b.Codes[row]}
		code, seen := codes[pair]
		if !seen {
			code = int32(len(crossed.Names))
			codes[pair] = code
			crossed.Names = append(crossed.Names, a.At(row)+"\x00"+b.At(row))
		}
		crossed.Codes[row] = code
	}
	return crossed
}

// Len returns the number of rows.
func (c Column) Len() int { return len(c.Codes) }

// Size returns how many bytes the values of all rows take together.
func (c Column) Size() (size int64) {
	for code, count := range c.Counts() {
		size += int64(count * len(c.Names[code]))
	}
	return size
}

// At returns a row's value.
func (c Column) At(row int) string { return c.Names[c.Codes[row]] }

// Cells returns the value of each row. It takes time and memory for each, so call it once, and not in a loop.
func (c Column) Cells() []string { return c.Between(0, c.Len()) }

// Between returns the values of the rows from start up to, and without, end.
func (c Column) Between(start, end int) []string {
	if c.Codes == nil {
		return nil
	}
	return Pick(c.Names, c.Codes[start:end])
}

// All yields the value of each row.
func (c Column) All() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for row, code := range c.Codes {
			if !yield(row, c.Names[code]) {
				return
			}
		}
	}
}

// Select returns the given rows, in the given order. A column that is not there stays so.
func (c Column) Select(rows []int32) Column { return Recode(Pick(c.Codes, rows), c.Names) }

// Rename returns the column with another name for each value. Values that get one name become one.
// It may call rename for several values at once.
func (c Column) Rename(rename func(string) string) Column {
	return Of(parallel.Map(c.Names, rename)).Select(c.Codes)
}

// Recode makes a Column of places in a list of different names. It leaves out the names that no row has, puts the
// rest in the order in which they first appear, and changes the places to match.
func Recode(places []int32, names []string) Column {
	if places == nil {
		return Column{}
	}
	column := Column{Codes: places, Names: make([]string, 0, min(len(places), len(names)))}
	// These count from 1, so that 0 is a name that has not appeared yet.
	numbers := make([]int32, len(names))
	for row, place := range places {
		if numbers[place] == 0 {
			column.Names = append(column.Names, names[place])
			numbers[place] = int32(len(column.Names))
		}
		places[row] = numbers[place] - 1
	}
	return column
}

// Counts returns how many rows have each value.
func (c Column) Counts() []int {
	counts := make([]int, len(c.Names))
	for _, code := range c.Codes {
		counts[code]++
	}
	return counts
}

// Order returns the codes in order of their names.
func (c Column) Order() []int32 {
	return OrderOfNames(len(c.Names), func(code int) string { return c.Names[code] })
}

// Partition yields, in order of name, each value that some of the rows have,
// with those rows in the order given.
func (c Column) Partition(rows []int32) iter.Seq2[string, []int32] {
	return func(yield func(string, []int32) bool) {
		sorted, starts := stats.Bucket(rows, len(c.Names), func(row int32) int32 { return c.Codes[row] })
		for _, code := range c.Order() {
			own := sorted[starts[code]:starts[code+1]]
			if len(own) > 0 && !yield(c.Names[code], own) {
				return
			}
		}
	}
}

// OrderOfNames sorts 0 to n-1 by name, whole numbers first and by their size.
func OrderOfNames(n int, name func(int) string) []int32 {
	const text = 1 << 30
	length := make([]int32, n)
	for i := range length {
		length[i] = text
		if table.IsDigits(name(i)) {
			length[i] = int32(len(name(i)))
		}
	}
	order := RowNumbers(n)
	slices.SortFunc(order, func(a, b int32) int {
		if length[a] != length[b] {
			return int(length[a] - length[b])
		}
		return strings.Compare(name(int(a)), name(int(b)))
	})
	return order
}
