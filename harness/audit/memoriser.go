package audit

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"heldout/harness"
	"heldout/harness/bundle"
	"heldout/harness/coded"
	"heldout/harness/content"
)

const (
	// A memoriser does clearly better if it removes clearGain more of the errors, and clearErrors
	// standard errors more. The second is high because every cue gets a try.
	clearGain   = 0.05
	clearErrors = 3.5
	// A cue with no more values than fewCues is a category, which is there to be learnt.
	fewCues = 30
)

// memorised lets a memoriser of train answer the hidden rows. Whatever it gains there beyond what
// it gains on training rows whose copies it has not seen, it owes to copies.
func memorised(b *bundleRows, gold answers) bundle.Finding {
	finding := bundle.Finding{
		Check: "memoriser", Summary: "memorising train helps no more on hidden rows than on new ones",
	}
	train := b.newSide(harness.InTrain, gold)
	hidden := []side{b.newSide(harness.InTest, gold), b.newSide(harness.InDev, gold)}
	widest := 0.0
	for c := range b.cues() {
		m := newMemoriser(b, gold, c)
		if m.isCategory() {
			continue
		}
		fair := m.withoutCopies(train)
		for _, s := range hidden {
			got := m.answer(s)
			if !got.clearlyAbove(fair) || got.gain()-fair.gain() <= widest {
				continue
			}
			widest = got.gain() - fair.gain()
			finding.Leak = true
			finding.Cause = m.cause(s)
			finding.Summary = "hidden labels can be looked up in train"
			finding.Detail = fmt.Sprintf("The label of a training row with the same %s removes %.0f%% of the errors "+
				"of a constant guess in %s, and %.0f%% on training rows whose copies are unseen. %s.",
				c.name, 100*got.gain(), s.parts, 100*fair.gain(), b.cueRemedy(c, s.parts))
		}
	}
	return finding
}

func (b *bundleRows) cueRemedy(c cue, parts harness.PartSet) string {
	// Grouping by a column keeps together only the rows with the very same value.
	if c.name != c.column {
		c.column = allInputs
	}
	return b.remedy(c.column, partPair{parts, harness.InTrain})
}

// side is the items of some parts, and the best constant guess for them.
type side struct {
	parts harness.PartSet
	items []int32
	// groups numbers each item's group from 0.
	groups   []int32
	constant float64
	// lost is the constant's loss in each group.
	lost []float64
}

func (b *bundleRows) newSide(parts harness.PartSet, gold answers) side {
	s := side{parts: parts}
	rows := func(yield func(int) bool) {
		for _, i := range s.items {
			for row := b.items[i].Start; row < b.items[i].End; row++ {
				if !yield(row) {
					return
				}
			}
		}
	}
	for i, it := range b.items {
		if it.part&parts != 0 {
			s.items = append(s.items, int32(i))
		}
	}
	if len(s.items) == 0 {
		return s
	}
	groups := b.groups.Select(s.items)
	s.groups = groups.Codes
	s.constant = gold.trivial(rows)
	s.lost = make([]float64, len(groups.Names))
	for n, i := range s.items {
		for row := b.items[i].Start; row < b.items[i].End; row++ {
			s.lost[s.groups[n]] += gold.loss(s.constant, row)
		}
	}
	return s
}

// memoriser answers an item with the labels of a training item that has the same cue.
type memoriser struct {
	*bundleRows
	gold answers
	cue  cue
	// codes holds each item's place in memories.
	codes    []int32
	memories []memory
	// trained counts the training items that have a cue, and known their different cues.
	trained, known int
}

// memory counts the training items with one cue. It holds the first, and one that is no copy of that, or -1.
type memory struct{ count, first, second int32 }

func newMemoriser(b *bundleRows, gold answers, c cue) *memoriser {
	keys := coded.OfKeys(c.keys)
	m := &memoriser{bundleRows: b, gold: gold, cue: c, codes: keys.Codes, memories: make([]memory, keys.Distinct())}
	for i, key := range c.keys {
		if key == 0 || b.items[i].part != harness.InTrain {
			continue
		}
		known := &m.memories[m.codes[i]]
		if known.count == 0 {
			*known = memory{first: int32(i), second: -1}
			m.known++
		} else if known.second < 0 && !m.areCopies(known.first, int32(i)) {
			known.second = int32(i)
		}
		known.count++
		m.trained++
	}
	return m
}

// isCategory also holds for a cue that no training item has.
func (m *memoriser) isCategory() bool {
	return m.known <= fewCues && 2*m.known <= m.trained
}

func (m *memoriser) areCopies(i, j int32) bool {
	return m.groups.Codes[i] == m.groups.Codes[j] || m.twins[i] != 0 && m.twins[i] == m.twins[j]
}

// lookUp returns the training item whose labels an item gets, or -1. A training item gets none of its copies.
func (m *memoriser) lookUp(i int32) int32 {
	known := m.memories[m.codes[i]]
	switch {
	case known.count == 0 || content.Common(int(known.count), m.trained):
		return -1
	case m.items[i].part != harness.InTrain || !m.areCopies(i, known.first):
		return known.first
	case known.second >= 0 && !m.areCopies(i, known.second):
		return known.second
	}
	return -1
}

// outcome is how a memoriser did on a side, group by group.
type outcome struct {
	// lost is the loss of the constant, and saved is how much of it the memoriser avoids.
	lost, saved []float64
	// answered covers only the rows that it had an answer for.
	answered trial
}

func (m *memoriser) answer(s side) outcome {
	o := outcome{s.lost, make([]float64, len(s.lost)), trial{gold: m.gold, constant: s.constant}}
	for n, i := range s.items {
		j := m.lookUp(i)
		if j < 0 {
			continue
		}
		it, model := m.items[i], m.items[j]
		for offset := range min(it.rows(), model.rows()) {
			row, guess := it.Start+offset, m.gold.values[model.Start+offset]
			o.saved[s.groups[n]] += m.gold.loss(s.constant, row) - m.gold.loss(guess, row)
			o.answered.add(guess, row)
		}
	}
	return o
}

// withoutCopies returns how the memoriser does on training rows whose copies it has not seen. Where
// the cue itself marks copies, or misleads, it does no better than the constant.
func (m *memoriser) withoutCopies(train side) outcome {
	if m.cue.kind == source {
		return outcome{}
	}
	o := m.answer(train)
	if o.gain() < 0 || m.cue.kind == suspect && o.answered.gain() >= giveaway {
		return outcome{}
	}
	return o
}

// gain is the share of the constant's loss that the memoriser avoids.
func (o outcome) gain() float64 {
	lost := floats.Sum(o.lost)
	if lost == 0 {
		return 0
	}
	return floats.Sum(o.saved) / lost
}

// variance is that of the gain, over groups, if the true gain is the one given.
func (o outcome) variance(gain float64) float64 {
	lost := floats.Sum(o.lost)
	if lost == 0 {
		return 0
	}
	squares := 0.0
	for group, saved := range o.saved {
		residual := saved - gain*o.lost[group]
		squares += residual * residual
	}
	return squares / (lost * lost)
}

func (o outcome) clearlyAbove(fair outcome) bool {
	expected := fair.gain()
	standardError := math.Sqrt(o.variance(expected) + fair.variance(expected))
	return o.gain()-expected > max(clearGain, clearErrors*standardError)
}
