package rowid

import (
	"slices"
	"strconv"
	"testing"
)

// A workbook does not say how many rows it has, so the table grows as they come.
func TestIDsOutgrowTheirHint(t *testing.T) {
	var cells []string
	for row := range 3000 {
		cells = append(cells, "id"+strconv.Itoa(row))
	}
	cells[1], cells[2999] = "id0", "id7"
	builder := NewBuilder(0)
	for batch := range slices.Chunk(cells, 70) {
		builder.Add(batch)
	}
	ids, repeats := builder.Finish()
	if want := []Repeat{{1, 0}, {2999, 7}}; !slices.Equal(repeats, want) {
		t.Errorf("repeats are %v, want %v", repeats, want)
	}
	rows := make([]int, len(cells))
	ids.Find(cells, rows)
	for i, row := range rows {
		if want := slices.Index(cells, cells[i]); row != want {
			t.Fatalf("%s was found at %d, want %d", cells[i], row, want)
		}
	}
}

// A file of blank lines promises rows that never come.
func TestTheTableFollowsTheRowsAndNotTheHint(t *testing.T) {
	builder := NewBuilder(1 << 20)
	builder.Add([]string{"a", "b"})
	ids, _ := builder.Finish()
	if room := ids.exact().slots.Room(); room > 100 {
		t.Errorf("two ids got room for %d", room)
	}
}
