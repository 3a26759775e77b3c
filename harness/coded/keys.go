package coded

import "hash/maphash"

// Keys is a column of hashes, with a code for each different one.
type Keys struct {
	// Codes holds each row's code. They count from 0, in the order of first appearance.
	Codes []int32
	// Firsts holds, for each code, the first row that has it.
	Firsts []int32
}

// OfKeys numbers a column of hashes.
func OfKeys(keys []uint64) Keys {
	coded := Keys{Codes: make([]int32, len(keys)), Firsts: make([]int32, 0, len(keys))}
	slots := NewSlots(len(keys))
	var hashes [Block]uint64
	for start := 0; start < len(keys); start += Block {
		block := keys[start:min(start+Block, len(keys))]
		for i, key := range block {
			hashes[i] = maphash.Comparable(slots.seed, key)
		}
		slots.touch(hashes[:len(block)])
		for i, key := range block {
			code, slot := slots.First(hashes[i])
			for code != NotFound && keys[coded.Firsts[code]] != key {
				code, slot = slots.Next(hashes[i], slot)
			}
			if code == NotFound {
				code = len(coded.Firsts)
				coded.Firsts = append(coded.Firsts, int32(start+i))
				slots.Set(slot, hashes[i], code)
			}
			coded.Codes[start+i] = int32(code)
		}
	}
	return coded
}

// Distinct returns how many different keys there are.
func (k Keys) Distinct() int { return len(k.Firsts) }

// Counts returns how many rows have each code.
func (k Keys) Counts() []int32 {
	counts := make([]int32, k.Distinct())
	for _, code := range k.Codes {
		counts[code]++
	}
	return counts
}
