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
		code := slices.Index(b.Names, cells[0])
		if code < 0 {
			code = b.addName(cells[0])
		}
		b.Codes = append(b.Codes, int32(code))
		cells = cells[1:]
	}
	for block := range slices.Chunk(cells, Block) {
		b.addByHash(block)
	}
}

func (b *Builder) addByHash(cells []string) {
	if names := len(b.Names) + len(cells); names > b.codes.Room() {
		b.makeRoom(2 * names)
	}
	var room [Block]uint64
	for i, hash := range b.codes.Prefetch(cells, &room) {
		code, slot := b.codes.First(hash)
		for code != NotFound && b.Names[code] != cells[i] {
			code, slot = b.codes.Next(hash, slot)
		}
		if code == NotFound {
			code = b.addName(cells[i])
			b.codes.Set(slot, hash, code)
		}
		b.Codes = append(b.Codes, int32(code))
	}
}

func (b *Builder) makeRoom(names int) {
	b.Names = slices.Grow(b.Names, names-len(b.Names))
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
