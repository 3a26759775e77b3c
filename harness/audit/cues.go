package audit

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"heldout/harness/coded"
	"heldout/harness/content"
)

// cue is something by which a memoriser knows an item again.
type cue struct {
	// name ends the phrase "with the same".
	name string
	// column is allInputs for a cue that they make together.
	column string
	// keys holds each item's cue, or 0 if it has none. It is nil if no item has one.
	keys []uint64
	kind cueKind
}

// cueKind says whether the items that share a cue are copies of each other.
type cueKind int

const (
	// A feature is shared by unrelated items, which may well be labelled alike.
	feature cueKind = iota
	// A suspect marks copies if the items that share it have one label.
	suspect
	// A source always marks copies.
	source
)

// passageWords is the length of a passage that two texts do not share by chance.
const passageWords = 8

// cues makes one cue at a time, so that many inputs need no more memory than one.
func (b *bundleRows) cues() iter.Seq[cue] {
	return func(yield func(cue) bool) {
		for _, rowCue := range []func() cue{b.wholeRows, b.withoutIDs, b.inAnyOrder, b.roundedNumbers} {
			if !yield(rowCue()) {
				return
			}
		}
		for _, name := range b.task.Texts() {
			column := b.input(name)
			for _, c := range columnCues(name, column) {
				c.keys = coded.Pick(c.keys, column.Codes)
				if !yield(c) {
					return
				}
			}
		}
	}
}

func (b *bundleRows) wholeRows() cue {
	return cue{"inputs", allInputs, content.RowKeys(b.inputs), feature}
}

// withoutIDs knows a row that was copied under a new serial number or time.
func (b *bundleRows) withoutIDs() cue {
	c := cue{name: "inputs, but for those that differ in every row,", column: allInputs, kind: suspect}
	rest := slices.DeleteFunc(slices.Clone(b.inputs), func(column content.Column) bool {
		return 10*len(column.Values) > 9*len(b.items)
	})
	if 1 < len(rest) && len(rest) < len(b.inputs) {
		c.keys = content.Twins(rest)
	}
	return c
}

// inAnyOrder knows a pair whose sides were swapped.
func (b *bundleRows) inAnyOrder() cue {
	c := cue{name: "inputs in any order", column: allInputs, kind: feature}
	if len(b.inputs) == 1 {
		return c
	}
	c.keys = make([]uint64, len(b.items))
	for _, column := range b.inputs {
		for i := range c.keys {
			c.keys[i] += column.At(i).Key
		}
	}
	return c
}

// roundedNumbers knows a row that was saved again with fewer digits, or with a little noise.
func (b *bundleRows) roundedNumbers() cue {
	const digits, manyColumns = 3, 4
	c := cue{"inputs, once numbers are rounded,", allInputs, make([]uint64, len(b.items)), feature}
	measured := 0
	for _, column := range b.inputs {
		keys := make([]uint64, len(column.Values))
		numbers := 0
		for v, value := range column.Values {
			keys[v] = value.Key
			if number, err := strconv.ParseFloat(value.Cell, 64); err == nil {
				keys[v] = xxhash.Sum64String(strconv.FormatFloat(number, 'e', digits-1, 64))
				numbers++
			}
		}
		if 2*numbers > len(keys) && !column.IsCategory() {
			measured++
		}
		for i, code := range column.Codes {
			c.keys[i] = content.Extend(c.keys[i], keys[code])
		}
	}
	// In fewer dimensions, different rows come that close.
	if measured >= manyColumns {
		c.kind = suspect
	}
	return c
}

// columnCues returns a column's value and, for sentences, what is left of one that was cut, padded or reworded.
// Their keys are those of the values, and not yet of the items.
func columnCues(name string, column content.Column) []cue {
	byValue := func(what string, kind cueKind) cue {
		return cue{what + name, name, make([]uint64, len(column.Values)), kind}
	}
	whole := byValue("", suspect)
	start := byValue("start of ", suspect)
	end := byValue("end of ", suspect)
	bag := byValue("words in ", suspect)
	pair := byValue("pair of words in ", feature)
	sentences, passages := 0, 0
	var words []uint64
	for v, value := range column.Values {
		whole.keys[v] = value.Key
		if value.Words < content.SentenceWords {
			continue
		}
		sentences++
		words = appendWordKeys(words[:0], value.Plain)
		pair.keys[v] = leastPair(words)
		if value.Words >= passageWords {
			passages++
			// In an unspaced script, more than one field makes a word.
			length := passageWords * len(words) / value.Words
			start.keys[v] = listKey(words[:length])
			end.keys[v] = listKey(words[len(words)-length:])
		}
		slices.Sort(words)
		bag.keys[v] = listKey(words)
	}
	if 2*passages > len(column.Values) {
		whole.kind = source
	}
	cues := []cue{whole}
	if sentences > 0 && !column.IsCategory() {
		cues = append(cues, start, end, bag, pair)
	}
	return cues
}

func appendWordKeys(keys []uint64, plain string) []uint64 {
	for word := range strings.SplitSeq(plain, " ") {
		keys = append(keys, xxhash.Sum64String(word))
	}
	return keys
}

func listKey(words []uint64) (key uint64) {
	for _, word := range words {
		key = content.Extend(key, word)
	}
	return key
}

// leastPair is a MinHash: two texts agree in it as often as they share a pair of words.
func leastPair(words []uint64) uint64 {
	least := uint64(math.MaxUint64)
	for i := 1; i < len(words); i++ {
		least = min(least, listKey(words[i-1:i+1]))
	}
	return least
}
