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
	builder *coded.ListBuilder
	rows    coded.Slots
	// collided is set if two different ids have one hash, as far as a slot tells.
	collided bool

	// late fills the table of a whole list at the first search, since a file in order needs none.
	late  sync.Once
	loose func() map[string]int
}

// NoRow is what Find gives for an id that no row has.
const NoRow = coded.NotFound

// New returns an empty index with room for so many rows.
func New(rows int) *Index {
	ids := &Index{builder: coded.NewListBuilder(rows), rows: coded.NewSlots(rows)}
	ids.loose = sync.OnceValue(ids.indexLoosely)
	return ids
}

// Of returns the index of a whole list, to which nothing can be added. Of rows that have one id it finds the first.
func Of(list coded.List) *Index {
	ids := &Index{List: list}
	ids.loose = sync.OnceValue(ids.indexLoosely)
	return ids
}

// Sorted returns some rows in order of their ids.
func (ids *Index) Sorted(rows []int32) []int32 {
	return coded.Pick(rows, coded.OrderOfNames(len(rows), func(i int) string { return ids.At(int(rows[i])) }))
}

// Add appends rows, and calls repeated for each whose id an earlier row has.
func (ids *Index) Add(cells []string, repeated func(row, first int)) {
	before := ids.Len()
	if rows := before + len(cells); rows > ids.rows.Room() {
		ids.makeRoom(2 * rows)
	}
	ids.builder.Add(cells)
	ids.List = ids.builder.List()
	ids.index(before, repeated)
}

// makeRoom builds the table anew.
func (ids *Index) makeRoom(rows int) {
	ids.rows = coded.NewSlots(rows)
	ids.index(0, func(int, int) {})
}

// index enters the rows from one on into the table.
func (ids *Index) index(from int, repeated func(row, first int)) {
	var room [coded.Block]uint64
	block := make([]string, 0, coded.Block)
	for start := from; start < ids.Len(); start += coded.Block {
		block = block[:0]
		for row := start; row < min(start+coded.Block, ids.Len()); row++ {
			block = append(block, ids.At(row))
		}
		for i, hash := range ids.rows.Prefetch(block, &room) {
			first, slot := ids.rows.First(hash)
			if first != NoRow {
				first, slot = ids.probe(block[i])
				ids.collided = ids.collided || first == NoRow
			}
			if first != NoRow {
				repeated(start+i, first)
			} else {
				ids.rows.Set(slot, hash, start+i)
			}
		}
	}
}

// probe returns the row that has an id or, with NoRow, the empty slot for it.
func (ids *Index) probe(id string) (row, slot int) {
	hash := ids.rows.Hash(id)
	row, slot = ids.rows.First(hash)
	for row != NoRow && ids.At(row) != id {
		row, slot = ids.rows.Next(hash, slot)
	}
	return row, slot
}

// Find sets rows[i] to the row whose id is cells[i], or to NoRow. An id that no
// row has exactly may differ in case or be respelt as a number, 12.0 for 12,
// 1e+05 for 100000 or 7 for 007, as long as that leaves just one row.
func (ids *Index) Find(cells []string, rows []int) {
	if ids.builder == nil {
		ids.late.Do(func() { ids.makeRoom(ids.Len()) })
	}
	for start := 0; start < len(cells); start += coded.Block {
		end := min(start+coded.Block, len(cells))
		ids.findBlock(cells[start:end], rows[start:end])
	}
}

// findBlock goes by the hashes alone, since a look at an id's text costs two more cache misses. With
// some 60 bits of a hash whose seed is secret, a wrong id passes for a right one less than once in 10^11.
func (ids *Index) findBlock(cells []string, rows []int) {
	var room [coded.Block]uint64
	for i, hash := range ids.rows.Prefetch(cells, &room) {
		rows[i], _ = ids.rows.First(hash)
		if rows[i] == NoRow || ids.collided {
			rows[i] = ids.findSlowly(cells[i])
		}
	}
}

func (ids *Index) findSlowly(id string) int {
	for _, spelling := range []string{id, table.WithoutZeroDecimals(id)} {
		if row, _ := ids.probe(spelling); row != NoRow {
			return row
		}
	}
	if row, found := ids.loose()[Loose(id)]; found {
		return row
	}
	// An id that is in loose form already is left out of that index.
	row, _ := ids.probe(Loose(id))
	return row
}

func (ids *Index) indexLoosely() map[string]int {
	rows := map[string]int{}
	for row := range ids.Len() {
		id := ids.At(row)
		if key := Loose(id); key != id {
			exact, _ := ids.probe(key)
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
