package coded

import (
	"slices"
	"strings"
)

// Builder makes a Column from cells that come a batch at a time.
type Builder struct {
	Column
	// codes finds a name's code, once there are more than a few.
	codes Slots
}

// NewBuilder returns a builder with room for so many rows.
func NewBuilder(rows int) *Builder {
	return &Builder{Column: Column{Codes: make([]int32, 0, rows)}}
}

// FewNames are found faster by comparing each than by hashing.
const FewNames = 6

// Add adds a row for each cell.
func (b *Builder) Add(cells []string) {
	for len(cells) > 0 && len(b.Names) <= FewNames {
		b.AddOne(cells[0])
		cells = cells[1:]
	}
	var room [Block]uint64
	for block := range slices.Chunk(cells, Block) {
		b.makeRoom(len(block))
		for i, hash := range b.codes.Prefetch(block, &room) {
			b.addByHash(block[i], hash)
		}
	}
}

// AddOne adds a row. Add is faster where there are many names.
func (b *Builder) AddOne(cell string) {
	if len(b.Names) > FewNames {
		b.makeRoom(1)
		b.addByHash(cell, b.codes.Hash(cell))
		return
	}
	code := slices.Index(b.Names, cell)
	if code < 0 {
		code = b.addName(cell)
	}
	b.Codes = append(b.Codes, int32(code))
}

func (b *Builder) addByHash(cell string, hash uint64) {
	code, slot := b.codes.First(hash)
	for code != NotFound && b.Names[code] != cell {
		code, slot = b.codes.Next(hash, slot)
	}
	if code == NotFound {
		code = b.addName(cell)
		b.codes.Set(slot, hash, code)
	}
	b.Codes = append(b.Codes, int32(code))
}

// makeRoom makes sure that the table can take so many more names.
func (b *Builder) makeRoom(more int) {
	if len(b.Names)+more > b.codes.Room() {
		b.grow(more)
	}
}

func (b *Builder) grow(more int) {
	names := 2 * (len(b.Names) + more)
	if rowsToCome := cap(b.Codes) - len(b.Codes); rowsToCome >= more {
		names = min(names, len(b.Names)+rowsToCome)
	}
	b.Names = append(make([]string, 0, names), b.Names...)
	b.codes = NewSlots(names)
	var room [Block]uint64
	for start := 0; start < len(b.Names); start += Block {
		block := b.Names[start:min(start+Block, len(b.Names))]
		for i, hash := range b.codes.Prefetch(block, &room) {
			b.codes.Add(hash, start+i)
		}
	}
}

func (b *Builder) addName(cell string) (code int) {
	// A short cell would keep alive all the rows that were read with it. A long one is most of them.
	const long = 1 << 10
	if len(cell) < long {
		cell = strings.Clone(cell)
	}
	b.Names = append(b.Names, cell)
	return len(b.Names) - 1
}
