package stats

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// denseRanks numbers the distinct values from 0 upwards and returns each item's
// number. Sorting is most of the time that tau takes, so it sorts by radix, and
// on only 32 bits at a time: the first 32 leave few values undecided.
func denseRanks(items int, value func(item int) float64) (ranks []int32, distinct int) {
	r := ranker{keys: make([]uint64, items), ranks: make([]int32, items)}
	entries := make([]uint64, items)
	for i := range entries {
		r.keys[i] = orderedBits(value(i))
		entries[i] = uint64(i)
	}
	r.rank(entries, make([]uint64, items))
	return r.ranks, int(r.next)
}

// MidRanks returns, for each value, how many are less than it, and half of how many are equal.
func MidRanks(values []float64) []float64 {
	ranks, distinct := denseRanks(len(values), func(item int) float64 { return values[item] })
	less := make([]int, distinct+1)
	for _, rank := range ranks {
		less[rank+1]++
	}
	for rank := range distinct {
		less[rank+1] += less[rank]
	}
	middles := make([]float64, len(values))
	for item, rank := range ranks {
		middles[item] = float64(less[rank]+less[rank+1]) / 2
	}
	return middles
}

// ranker works on entries, which hold an item in their low half and some bits
// of its key in the high half.
type ranker struct {
	keys  []uint64
	ranks []int32
	next  int32
}

func (r *ranker) key(entry uint64) uint64 { return r.keys[uint32(entry)] }

// rank gives the entries' items the next ranks.
func (r *ranker) rank(entries, spare []uint64) {
	const fewForRadix = 200
	if len(entries) < fewForRadix {
		slices.SortFunc(entries, func(a, b uint64) int { return cmp.Compare(r.key(a), r.key(b)) })
		for i, entry := range entries {
			r.ranks[uint32(entry)] = r.next
			if i+1 == len(entries) || r.key(entries[i+1]) != r.key(entry) {
				r.next++
			}
		}
		return
	}

	first := r.key(entries[0])
	differing := uint64(0)
	for _, entry := range entries {
		differing |= r.key(entry) ^ first
	}
	shared := bits.LeadingZeros64(differing)
	for i, entry := range entries {
		entries[i] = r.key(entry)<<shared&^math.MaxUint32 | entry&math.MaxUint32
	}
	differing <<= shared
	entries, spare = sortHighHalves(entries, spare, differing)

	for start, end := 0, 0; start < len(entries); start = end {
		for end < len(entries) && entries[end]>>32 == entries[start]>>32 {
			end++
		}
		if end-start > 1 && uint32(differing) != 0 {
			r.rank(entries[start:end], spare[start:end])
			continue
		}
		for _, entry := range entries[start:end] {
			r.ranks[uint32(entry)] = r.next
		}
		r.next++
	}
}

// sortHighHalves sorts by those of the top 32 bits that differ. Either slice may
// end up holding the result.
func sortHighHalves(entries, spare []uint64, differing uint64) (sorted, free []uint64) {
	const digit, buckets = 11, 1 << 11
	for shift := uint(32); shift < 64; shift += digit {
		if differing>>shift%buckets == 0 {
			continue
		}
		var next [buckets]uint32
		for _, entry := range entries {
			next[entry>>shift%buckets]++
		}
		var start uint32
		for b, count := range next {
			next[b] = start
			start += count
		}
		for _, entry := range entries {
			at := &next[entry>>shift%buckets]
			spare[*at] = entry
			*at++
		}
		entries, spare = spare, entries
	}
	return entries, spare
}

// orderedBits maps numbers to integers in the same order, and -0 to where 0 goes.
func orderedBits(value float64) uint64 {
	if value < 0 {
		return 1<<63 - math.Float64bits(-value)
	}
	return 1<<63 | math.Float64bits(value)
}
