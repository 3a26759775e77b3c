// Package rowid finds rows by their ids, which is how a submission is matched to
// a solution. It forgives what tools do to ids, such as writing 12 as 12.0.
package rowid

import (
	"math"
	"strconv"
	"strings"
	"sync"

	"heldout/harness/coded"
	"heldout/harness/table"
)

// Index finds rows by their id.
type Index struct {
	coded.List
	// exact is filled at the first search, unless a Builder has done that: a file in order needs none.
	exact func() *hashed
	loose func() map[string]int
}

// NoRow is what Find gives for an id that no row has.
const NoRow = coded.NotFound

// Of returns the index of a list. Of rows that have one id it finds the first.
func Of(list coded.List) *Index {
	return newIndex(list, sync.OnceValue(func() *hashed {
		h := &hashed{slots: coded.NewSlots(list.Len())}
		h.catchUp(list)
		return h
	}))
}

func newIndex(list coded.List, exact func() *hashed) *Index {
	ids := &Index{List: list, exact: exact}
	ids.loose = sync.OnceValue(ids.indexLoosely)
	return ids
}

// Sorted returns some rows in order of their ids.
func (ids *Index) Sorted(rows []int32) []int32 {
	return coded.Pick(rows, coded.OrderOfNames(len(rows), func(i int) string { return ids.At(int(rows[i])) }))
}

// Find sets rows[i] to the row whose id is cells[i], or to NoRow. An id that no
// row has exactly may differ in case or be respelt as a number, 12.0 for 12,
// 1e+05 for 100000 or 7 for 007, as long as that leaves just one row.
func (ids *Index) Find(cells []string, rows []int) {
	for start := 0; start < len(cells); start += coded.Block {
		end := min(start+coded.Block, len(cells))
		ids.findBlock(cells[start:end], rows[start:end])
	}
}

// findBlock goes by the hashes alone, since a look at an id's text costs two more cache misses. With
// some 60 bits of a hash whose seed is secret, a wrong id passes for a right one less than once in 10^11.
func (ids *Index) findBlock(cells []string, rows []int) {
	exact := ids.exact()
	var room [coded.Block]uint64
	for i, hash := range exact.slots.Prefetch(cells, &room) {
		rows[i], _ = exact.slots.First(hash)
		if rows[i] == NoRow || exact.collided {
			rows[i] = ids.findSlowly(cells[i])
		}
	}
}

func (ids *Index) findSlowly(id string) int {
	for _, spelling := range []string{id, table.WithoutZeroDecimals(id)} {
		if row, _ := ids.exact().probe(spelling); row != NoRow {
			return row
		}
	}
	if row, found := ids.loose()[Loose(id)]; found {
		return row
	}
	// An id that is in loose form already is left out of that index.
	row, _ := ids.exact().probe(Loose(id))
	return row
}

func (ids *Index) indexLoosely() map[string]int {
	rows := map[string]int{}
	for row := range ids.Len() {
		id := ids.At(row)
		if key := Loose(id); key != id {
			exact, _ := ids.exact().probe(key)
			if _, taken := rows[key]; taken || exact != NoRow {
				rows[key] = NoRow
			} else {
				rows[key] = row
			}
		}
	}
	return rows
}

// Loose is the same for two spellings of one id.
func Loose(id string) string {
	id = table.WithoutZeroDecimals(withoutExponent(id))
	if table.IsDigits(id) {
		return strings.TrimLeft(id[:len(id)-1], "0") + id[len(id)-1:]
	}
	return strings.ToLower(id)
}

// withoutExponent undoes what R and NumPy do to whole numbers: 1e+05 is 100000.
// It asks for the plus sign, since 12e3 is as likely to be hexadecimal.
func withoutExponent(id string) string {
	if !strings.Contains(id, "e+") && !strings.Contains(id, "E+") {
		return id
	}
	// Past this, a float64 may stand for any of several ids.
	const exact = 1 << 53
	number, err := strconv.ParseFloat(id, 64)
	if err != nil || number != math.Trunc(number) || math.Abs(number) >= exact {
		return id
	}
	return strconv.FormatFloat(number+0, 'f', -1, 64)
}
