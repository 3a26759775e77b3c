package rowid

import (
	"sync"

	"heldout/harness/coded"
	"heldout/harness/table"
)

// Repeat is a row whose id an earlier one has.
type Repeat struct{ Row, First int }

// Builder makes an Index of ids that come a batch at a time. It hashes them on another core, while its caller
// reads on. Finish must be called, even after an error.
type Builder struct {
	list    *coded.ListBuilder
	grown   chan coded.List
	exact   hashed
	hashing sync.WaitGroup
}

// NewBuilder returns a builder for a file with that hint of its number of rows.
func NewBuilder(hint int) *Builder {
	b := &Builder{list: coded.NewListBuilder(hint), grown: make(chan coded.List, 1)}
	b.exact.slots = coded.NewSlots(0)
	b.hashing.Go(func() {
		for list := range b.grown {
			if list.Len() > b.exact.slots.Room() {
				b.exact = hashed{slots: coded.NewSlots(table.RoomFor(list.Len(), hint))}
			}
			b.exact.catchUp(list)
		}
	})
	return b
}

// Add appends rows.
func (b *Builder) Add(cells []string) {
	b.list.Add(cells)
	select {
	case b.grown <- b.list.List():
	default: // A later list holds these rows too.
	}
}

// Finish returns the index, and the rows that repeat an id.
func (b *Builder) Finish() (*Index, []Repeat) {
	list := b.list.List()
	b.grown <- list
	close(b.grown)
	b.hashing.Wait()
	return newIndex(list, func() *hashed { return &b.exact }), b.exact.repeats
}

// hashed finds the rows of a list by their very ids.
type hashed struct {
	list  coded.List
	slots coded.Slots
	// collided is set if two different ids have one hash, as far as a slot tells.
	collided bool
	repeats  []Repeat
}

// catchUp takes a longer form of the list, and enters its new rows. The slots must have room for all.
func (h *hashed) catchUp(list coded.List) {
	from := h.list.Len()
	h.list = list
	block := make([]string, 0, coded.Block)
	for start := from; start < list.Len(); start += coded.Block {
		block = block[:0]
		for row := start; row < min(start+coded.Block, list.Len()); row++ {
			block = append(block, list.At(row))
		}
		h.enter(block, start)
	}
}

// enter takes the ids of the rows from one on.
func (h *hashed) enter(block []string, start int) {
	var room [coded.Block]uint64
	for i, hash := range h.slots.Prefetch(block, &room) {
		first, slot := h.slots.First(hash)
		if first != NoRow {
			first, slot = h.probe(block[i])
			h.collided = h.collided || first == NoRow
		}
		if first == NoRow {
			h.slots.Set(slot, hash, start+i)
		} else {
			h.repeats = append(h.repeats, Repeat{Row: start + i, First: first})
		}
	}
}

// probe returns the row that has an id or, with NoRow, the empty slot for it.
func (h *hashed) probe(id string) (row, slot int) {
	hash := h.slots.Hash(id)
	row, slot = h.slots.First(hash)
	for row != NoRow && h.list.At(row) != id {
		row, slot = h.slots.Next(hash, slot)
	}
	return row, slot
}
