package content

import (
	"math/bits"
	"slices"
	"strings"
	"sync"

	"heldout/harness/coded"
	"heldout/harness/parallel"

	"github.com/cespare/xxhash/v2"
)

const (
	// nearness is the share of their words and word pairs that two near copies
	// have in common. One word changed in a sentence of eight leaves two thirds.
	nearness = 0.65
	// Texts that near agree in one of these MinHash bands 99% of the time.
	bands, bandWidth = 16, 3
	// bucketLimit bounds the comparisons for one band, which keeps the search linear.
	bucketLimit = 8
)

// EachNearPair calls visit, at least once, for pairs of plain texts that are
// near copies, the earlier first. Of many texts that are alike, each is paired
// with the first few. The calls come one at a time, in no fixed order.
func EachNearPair(texts []string, visit func(earlier, later int)) {
	features := featuresOf(texts)
	usable := slices.DeleteFunc(coded.RowNumbers(len(texts)), func(i int32) bool { return features[i] == nil })
	features = coded.Pick(features, usable)
	var visiting sync.Mutex
	parallel.Each(bands, func(band int) {
		eachPairInBand(band, features, func(earlier, later int32) {
			visiting.Lock()
			defer visiting.Unlock()
			visit(int(usable[earlier]), int(usable[later]))
		})
	})
}

// featuresOf returns the shingles of each text that are its own, or nil if too few are.
func featuresOf(texts []string) [][]uint32 {
	template := templateOf(texts)
	features := make([][]uint32, len(texts))
	parallel.Rows(len(texts), func() func(int) {
		var buffer []uint32
		return func(i int) {
			buffer = withoutAny(shingles(buffer, texts[i]), template)
			// With fewer than the shortest sentence has, too little is left to tell.
			if len(buffer) >= 2*SentenceWords-1 {
				features[i] = slices.Clone(buffer)
			}
		}
	})
	return features
}

// withoutAny removes from one sorted list what is in another.
func withoutAny(list, unwanted []uint32) []uint32 {
	kept := list[:0]
	for _, item := range list {
		for len(unwanted) > 0 && unwanted[0] < item {
			unwanted = unwanted[1:]
		}
		if len(unwanted) == 0 || unwanted[0] != item {
			kept = append(kept, item)
		}
	}
	return kept
}

// eachPairInBand compares each text with the first few that have its key in a band.
func eachPairInBand(band int, features [][]uint32, visit func(earlier, later int32)) {
	keys := make([]uint64, len(features))
	for i, own := range features {
		keys[i] = uint64(bandKey(band, own))
	}
	buckets := coded.OfKeys(keys)
	// Most buckets hold one text, so only the others get a list.
	members := map[int32][]int32{}
	for i, bucket := range buckets.Codes {
		first, later := buckets.Firsts[bucket], int32(i)
		if later == first {
			continue
		}
		known := members[bucket]
		if known == nil {
			known = []int32{first}
		}
		for _, earlier := range known {
			if jaccard(features[earlier], features[later]) >= nearness {
				visit(earlier, later)
			}
		}
		if len(known) < bucketLimit {
			members[bucket] = append(known, later)
		}
	}
}

// shingles returns the hashes of a plain text's words and word pairs, sorted and each once.
func shingles(buffer []uint32, text string) []uint32 {
	buffer = buffer[:0]
	var previous uint32
	for word := range strings.SplitSeq(text, " ") {
		hash := uint32(xxhash.Sum64String(word))
		buffer = append(buffer, hash)
		if previous != 0 {
			buffer = append(buffer, bits.RotateLeft32(previous, 21)+hash)
		}
		previous = hash
	}
	slices.Sort(buffer)
	return slices.Compact(buffer)
}

// templateOf returns the shingles that many texts have, sorted. Texts written to one
// pattern are alike in those without being copies.
func templateOf(texts []string) []uint32 {
	const sample = 2000
	const atLeast = 10
	counts := map[uint32]int{}
	sampled := 0
	var buffer []uint32
	// Sampled by content, so that the order of the rows does not matter.
	every := uint64(len(texts)/sample + 1)
	for _, text := range texts {
		if xxhash.Sum64String(text)%every == 0 {
			sampled++
			buffer = shingles(buffer, text)
			for _, shingle := range buffer {
				counts[shingle]++
			}
		}
	}
	var template []uint32
	for shingle, count := range counts {
		if count >= max(atLeast, sampled/20) {
			template = append(template, shingle)
		}
	}
	slices.Sort(template)
	return template
}

// bandKey joins the least of the features under each of a band's orderings.
func bandKey(band int, features []uint32) (key uint32) {
	for ordering := range bandWidth {
		// An odd multiplier permutes the hashes.
		multiplier := uint32(0x9e3779b1)*uint32(2*(band*bandWidth+ordering)+1) | 1
		least := ^uint32(0)
		for _, feature := range features {
			least = min(least, feature*multiplier)
		}
		key = bits.RotateLeft32(key, 11) ^ least*0x85ebca6b
	}
	return key
}

func jaccard(a, b []uint32) float64 {
	shared := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			shared++
			i++
			j++
		}
	}
	return float64(shared) / float64(len(a)+len(b)-shared)
}
