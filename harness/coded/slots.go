package coded

import (
	"hash/maphash"
	"math/bits"
	"runtime"
)

// Slots is a hash table from texts to their numbers, for a caller that keeps the texts. A Go map of a million
// strings takes four times the memory, and three times as long.
type Slots struct {
	// A slot holds number+1 in its low numberBits, and the hash's low bits above. Its place comes from the high bits.
	slots      []uint64
	numberBits int
	room       int
	seed       maphash.Seed
}

// NotFound stands for the number of a text that is not in the table.
const NotFound = -1

// Block is how many slots are fetched together. In a large table each is a
// cache miss, and misses overlap only in a loop that does nothing else.
const Block = 256

// NewSlots returns an empty table for the numbers below room, which fill two thirds of it.
func NewSlots(room int) Slots {
	return Slots{
		slots:      Scattered[uint64](3*room/2 + 2),
		numberBits: bits.Len(uint(room + 1)),
		room:       room,
		seed:       maphash.MakeSeed(),
	}
}

// Room returns how many texts the table can take.
func (s *Slots) Room() int { return s.room }

// Hash returns the hash of a text, under the table's own secret seed.
func (s *Slots) Hash(text string) uint64 { return maphash.String(s.seed, text) }

// Prefetch returns the hashes of up to a Block of texts, and draws their slots into the processor's cache.
func (s *Slots) Prefetch(texts []string, room *[Block]uint64) []uint64 {
	hashes := room[:len(texts)]
	for i, text := range texts {
		hashes[i] = s.Hash(text)
	}
	s.touch(hashes)
	return hashes
}

// touch only reads the slots of some hashes.
func (s *Slots) touch(hashes []uint64) {
	var sum uint64
	for _, hash := range hashes {
		sum += s.slots[s.home(hash)]
	}
	// Or the compiler would leave the reads out.
	runtime.KeepAlive(sum)
}

func (s *Slots) home(hash uint64) int {
	slot, _ := bits.Mul64(hash, uint64(len(s.slots)))
	return int(slot)
}

// First returns the first number whose text may have a hash, with its slot. With NotFound the slot is the empty one
// for that text.
func (s *Slots) First(hash uint64) (number, slot int) { return s.Next(hash, s.home(hash)-1) }

// Next is First for the slots after one.
func (s *Slots) Next(hash uint64, after int) (number, slot int) {
	tag := hash << s.numberBits
	for slot = after + 1; ; slot++ {
		if slot == len(s.slots) {
			slot = 0
		}
		entry := s.slots[slot]
		if entry == 0 {
			return NotFound, slot
		}
		if (entry^tag)>>s.numberBits == 0 {
			return int(entry^tag) - 1, slot
		}
	}
}

// Set fills the empty slot that First or Next gave for a hash.
func (s *Slots) Set(slot int, hash uint64, number int) {
	s.slots[slot] = hash<<s.numberBits | uint64(number+1)
}

// Add enters a text that is not in the table yet.
func (s *Slots) Add(hash uint64, number int) {
	other, slot := s.First(hash)
	for other != NotFound {
		other, slot = s.Next(hash, slot)
	}
	s.Set(slot, hash, number)
}
