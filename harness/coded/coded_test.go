package coded

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

// randomCells returns cells with up to so many different values, of different lengths.
func randomCells(random *rand.Rand, rows, values int) []string {
	cells := make([]string, rows)
	for row := range cells {
		cells[row] = strconv.Itoa(random.IntN(values))
	}
	return cells
}

// checkColumn holds a column to its cells, and to having each of their values once, in order of first appearance.
func checkColumn(t *testing.T, what string, column Column, cells []string) {
	t.Helper()
	var names []string
	for _, cell := range cells {
		if !slices.Contains(names, cell) {
			names = append(names, cell)
		}
	}
	if !slices.Equal(column.Cells(), cells) || !slices.Equal(column.Names, names) {
		t.Errorf("%s of %d rows with %d values is wrong", what, len(cells), len(names))
	}
}

func TestAColumnIsLikeItsCells(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, values := range []int{1, FewNames, FewNames + 2, Block + 1, 100_000} {
		one, other := randomCells(random, 1500, values), randomCells(random, 700, values)
		checkColumn(t, "Of", Of(one, other), slices.Concat(one, other))
		checkColumn(t, "Join", Join(Of(one), Column{}, Of(other)), slices.Concat(one, other))

		rows := []int32{1499, 3, 3, 700, 0}
		checkColumn(t, "Select", Of(one).Select(rows), Pick(one, rows))

		firstDigit := func(cell string) string { return cell[:1] }
		var digits, pairs []string
		for row := range other {
			digits = append(digits, firstDigit(other[row]))
			pairs = append(pairs, one[row]+"\x00"+other[row])
		}
		checkColumn(t, "Rename", Of(other).Rename(firstDigit), digits)
		checkColumn(t, "Cross", Cross(Of(one[:len(other)]), Of(other)), pairs)
	}
}

func TestKeysAreNumberedByFirstAppearance(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	keys := make([]uint64, 3*Block+5)
	for row := range keys {
		keys[row] = uint64(random.IntN(400)) << 50
	}
	got := OfKeys(keys)
	for row, key := range keys {
		if first := int(got.Firsts[got.Codes[row]]); first != slices.Index(keys, key) {
			t.Fatalf("row %d is like row %d, want %d", row, first, slices.Index(keys, key))
		}
	}
	if !slices.IsSorted(got.Firsts) {
		t.Errorf("the first rows are out of order: %v", got.Firsts)
	}
}

func TestAListIsLikeItsCells(t *testing.T) {
	for _, cells := range [][]string{{"ab", "cd", "ef"}, {"ab", "cd", "e"}, {"", "", "abc"}, {"a", "", ""}, {"", "", ""}} {
		list := ListOf(cells)
		if got := list.Cells(); !slices.Equal(got, cells) {
			t.Errorf("%q came back as %q", cells, got)
		}
		joined := list.Select([]int32{2, 0}).Append(list)
		if want := append([]string{cells[2], cells[0]}, cells...); !joined.Equal(ListOf(want)) {
			t.Errorf("got %q, want %q", joined.Cells(), want)
		}
	}
	if ListOf([]string{"a", "bc"}).Equal(ListOf([]string{"ab", "c"})) {
		t.Error("two lists pass for equal because their texts are")
	}
}

func TestCountingPadsUpToItsWidth(t *testing.T) {
	for row, id := range Counting("x-", 2, 120).All() {
		if want := fmt.Sprintf("x-%02d", row+1); id != want {
			t.Fatalf("got %q, want %q", id, want)
		}
	}
}

func TestRowsByNeedsEveryColumnToAgree(t *testing.T) {
	got := RowsBy([]string{"a", "b", "a", "a", "ab"}, []string{"bc", "x", "y", "bc", "c"},
		[]string{"1", "1", "1", "1", "1"})
	if want := [][]int{{0, 3}, {1}, {2}, {4}}; !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %v, want %v", got, want)
	}
}
