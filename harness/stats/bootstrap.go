package stats

import (
	"math/bits"

	"heldout/harness/parallel"
)

// lanes is how many resamples are drawn and summed side by side. They hide each
// other's latency, and share one walk over the statistics.
const lanes = 4

// Resample draws as many groups as there are, with replacement, resamples
// times, and calls visit, from several goroutines, with each resample's totals.
//
// A draw depends only on the number of groups and the resample's number. So all
// submissions to a bundle share their resamples, on any number of cores.
func (g *GroupSums) Resample(resamples int, visit func(resample int, totals []float64)) {
	width := len(g.starts) - 1
	parallel.Workers((resamples+lanes-1)/lanes, func() func(int) {
		weights := make([][lanes]float64, g.kinds)
		var totals [lanes][]float64
		for lane := range totals {
			totals[lane] = make([]float64, width)
		}
		return func(batch int) {
			g.draw(batch, weights)
			g.total(weights, &totals)
			for lane := range min(lanes, resamples-batch*lanes) {
				visit(batch*lanes+lane, totals[lane])
			}
		}
	})
}

// draw counts how often each kind of group is drawn in a batch of resamples.
// The generator is wyrand, written out because a call for each draw would
// triple the time. Each batch has its own stretch of its sequence.
func (g *GroupSums) draw(batch int, weights [][lanes]float64) {
	const (
		step = 0xa0761d6478bd642f
		mask = 0xe7037ed1a0b428db
		low  = 1<<32 - 1
	)
	clear(weights)
	kindOf := g.kindOf
	groups := uint64(len(kindOf))
	state := uint64(batch+1) << 36 * step
	for range kindOf {
		state += step
		hi, lo := bits.Mul64(state, state^mask)
		first := hi ^ lo
		state += step
		hi, lo = bits.Mul64(state, state^mask)
		second := hi ^ lo
		a := kindOf[(first>>32)*groups>>32]
		b := kindOf[(first&low)*groups>>32]
		c := kindOf[(second>>32)*groups>>32]
		d := kindOf[(second&low)*groups>>32]
		weights[a][0]++
		weights[b][1]++
		weights[c][2]++
		weights[d][3]++
	}
}

func (g *GroupSums) total(weights [][lanes]float64, totals *[lanes][]float64) {
	for statistic, end := range g.starts[1:] {
		var a, b, c, d float64
		for _, t := range g.terms[g.starts[statistic]:end] {
			w := &weights[t.kind]
			a += t.value * w[0]
			b += t.value * w[1]
			c += t.value * w[2]
			d += t.value * w[3]
		}
		totals[0][statistic] = a
		totals[1][statistic] = b
		totals[2][statistic] = c
		totals[3][statistic] = d
	}
}
