package overlap

import (
	"math/bits"
	"math/rand/v2"
	"slices"
)

// longestGram is chrF's, which no other method exceeds.
const longestGram = 6

// byLength holds a count for the n-grams of each length, from 1.
type byLength [longestGram]int

// gramsIn returns how many n-grams some symbols have.
func gramsIn(symbols []symbol, n int) int { return max(0, len(symbols)-n+1) }

// grams holds the n-grams of one text, as a trie in a hash table. An n-gram's key is
// the slot of the one before it and its last symbol, so no two n-grams can be confused.
type grams struct {
	longest int
	keys    []uint64
	// By slot: how often the text has the n-gram, how often the reference in hand, and how often it has been matched.
	own, seen, matched []int32
}

// salt keeps an upload from being made to collide in the table. No result depends on it.
var salt = rand.Uint64()

// root stands for the slot before a 1-gram. It keeps every key from being 0, which marks a free slot.
const root = 1 << 31

func gramKey(before uint64, last symbol) uint64 { return (before+1)<<32 | uint64(uint32(last)) }

// slot returns where a key is, or else the free slot where it would go.
func (g *grams) slot(key uint64) uint64 {
	mask := uint64(len(g.keys) - 1)
	high, low := bits.Mul64(key^salt, 0x9e3779b97f4a7c15)
	slot := (high ^ low) & mask
	for g.keys[slot] != key && g.keys[slot] != 0 {
		slot = (slot + 1) & mask
	}
	return slot
}

func zeros[T any](room []T, length int) []T {
	room = slices.Grow(room[:0], length)[:length]
	clear(room)
	return room
}

// index takes in a text's n-grams, up to a length, in place of those before.
func (g *grams) index(symbols []symbol, longest int) {
	slots := 2 << bits.Len(uint(len(symbols)*longest))
	g.longest = longest
	g.keys = zeros(g.keys, slots)
	g.own = zeros(g.own, slots)
	for start := range symbols {
		slot := uint64(root)
		for _, last := range symbols[start:min(start+longest, len(symbols))] {
			key := gramKey(slot, last)
			slot = g.slot(key)
			g.keys[slot] = key
			g.own[slot]++
		}
	}
}

// shared counts the text's n-grams that can be paired off with those of a reference.
func (g *grams) shared(reference []symbol) (shared byLength) {
	g.matched = zeros(g.matched, len(g.keys))
	g.addShared(&shared, reference)
	return shared
}

// addShared adds what a further reference matches beyond those before it.
func (g *grams) addShared(shared *byLength, reference []symbol) {
	g.seen = zeros(g.seen, len(g.keys))
	for start := range reference {
		slot := uint64(root)
		for n, last := range reference[start:min(start+g.longest, len(reference))] {
			slot = g.slot(gramKey(slot, last))
			if g.own[slot] == 0 {
				break
			}
			g.seen[slot]++
			matched := max(g.matched[slot], min(g.seen[slot], g.own[slot]))
			shared[n] += int(matched - g.matched[slot])
			g.matched[slot] = matched
		}
	}
}
