package coded

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

// List is a column whose values seldom repeat, such as ids, end to end in one string.
type List struct {
	text string
	rows int
	// ends holds where each row's value ends in text. It is nil while all have one width, as a bundle's ids do.
	ends  []int
	width int
}

// ListOf returns some cells as a List.
func ListOf(cells []string) List {
	builder := NewListBuilder(len(cells))
	builder.Add(cells)
	return builder.List()
}

// Blanks returns a List of so many empty cells.
func Blanks(rows int) List { return List{rows: rows} }

// Counting returns the numbers from 1, each after a prefix and with leading zeros up to a width.
func Counting(prefix string, width, rows int) List {
	builder := NewListBuilder(rows)
	builder.text.Grow(rows * (len(prefix) + max(width, len(strconv.Itoa(rows)))))
	padded := prefix + strings.Repeat("0", width)
	var digits []byte
	for row := range rows {
		digits = strconv.AppendInt(digits[:0], int64(row+1), 10)
		start := padded[:max(len(prefix), len(padded)-len(digits))]
		builder.text.WriteString(start)
		builder.text.Write(digits)
		builder.endRow(len(start) + len(digits))
	}
	return builder.List()
}

// Len returns the number of rows.
func (l List) Len() int { return l.rows }

// At returns a row's value.
func (l List) At(row int) string {
	switch {
	case l.ends == nil:
		return l.text[row*l.width : (row+1)*l.width]
	case row == 0:
		return l.text[:l.ends[0]]
	}
	return l.text[l.ends[row-1]:l.ends[row]]
}

// Equal reports whether two lists have the same values in the same order.
func (l List) Equal(other List) bool {
	return l.rows == other.rows && l.text == other.text && slices.Equal(l.ends, other.ends)
}

// All yields the value of each row.
func (l List) All() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for row := range l.rows {
			if !yield(row, l.At(row)) {
				return
			}
		}
	}
}

// Cells returns the value of each row.
func (l List) Cells() []string {
	cells := make([]string, l.rows)
	for row := range cells {
		cells[row] = l.At(row)
	}
	return cells
}

// Select returns the given rows, in the given order.
func (l List) Select(rows []int32) List {
	if l.text == "" {
		return Blanks(len(rows))
	}
	builder := NewListBuilder(len(rows))
	builder.text.Grow(len(rows) * l.width)
	for _, row := range rows {
		builder.add(l.At(int(row)))
	}
	return builder.List()
}

// Append returns the list with another's rows after its own.
func (l List) Append(other List) List {
	if l.rows == 0 {
		return other
	}
	builder := NewListBuilder(l.rows + other.rows)
	builder.text.Grow(len(l.text) + len(other.text))
	for _, list := range []List{l, other} {
		for _, cell := range list.All() {
			builder.add(cell)
		}
	}
	return builder.List()
}

// ListBuilder makes a List from cells that come a batch at a time.
type ListBuilder struct {
	text strings.Builder
	list List
	room int
}

// NewListBuilder returns a builder with room for so many rows.
func NewListBuilder(rows int) *ListBuilder { return &ListBuilder{room: rows} }

// Add adds a row for each cell.
func (b *ListBuilder) Add(cells []string) {
	if b.list.rows == 0 && len(cells) > 0 {
		// The first cells tell the length of the rest. Untouched room costs nothing; copying does.
		const longestLikely = 48
		b.text.Grow(b.room * min(len(cells[len(cells)-1])+3, longestLikely))
	}
	for _, cell := range cells {
		b.add(cell)
	}
}

func (b *ListBuilder) add(cell string) {
	b.text.WriteString(cell)
	b.endRow(len(cell))
}

// endRow counts a row whose text has been written.
func (b *ListBuilder) endRow(width int) {
	list := &b.list
	if list.rows == 0 {
		list.width = width
	}
	if list.ends == nil && width != list.width {
		list.ends = make([]int, list.rows, max(b.room, list.rows+1))
		for row := range list.ends {
			list.ends[row] = (row + 1) * list.width
		}
	}
	if list.ends != nil {
		list.ends = append(list.ends, b.text.Len())
	}
	list.rows++
}

// List returns the rows that have been added so far.
func (b *ListBuilder) List() List {
	b.list.text = b.text.String()
	return b.list
}
