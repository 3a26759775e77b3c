package table_test

import (
	"strings"
	"testing"

	"heldout/harness/table"
)

func TestRoomClimbsToTheHint(t *testing.T) {
	for _, c := range []struct{ rows, hint, want int }{
		{rows: 5, hint: 0, want: 10},
		{rows: 5, hint: 2560, want: 10},
		{rows: 11, hint: 2560, want: 160},
		{rows: 161, hint: 2560, want: 2560},
		{rows: 2560, hint: 2560, want: 2560},
	} {
		if got := table.RoomFor(c.rows, c.hint); got != c.want {
			t.Errorf("%d rows of %d got room for %d, want %d", c.rows, c.hint, got, c.want)
		}
	}
}

func TestBlankLinesGetNoRoom(t *testing.T) {
	columns := must(load("id,y\n1,a\n2,b\n"+strings.Repeat("\n", 100_000), "id", "y"))
	if room := cap(columns[0]); room > 100 {
		t.Errorf("two rows got room for %d", room)
	}
}
