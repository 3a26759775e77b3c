package metric

import (
	"cmp"
	"slices"

	"heldout/harness/answer"
	"heldout/harness/overlap"
)

// Segment is one text beside its references. It holds hidden answers, so it is for organisers only.
type Segment struct {
	// Row is its place among the gold answers. Whoever knows the ids of those fills in ID.
	Row        int      `json:"-"`
	ID         string   `json:"id"`
	ChrF       float64  `json:"chrf"`
	Predicted  string   `json:"predicted"`
	References []string `json:"references"`
}

// mostSegments is how many of the worst are kept.
const mostSegments = 10

// worstSegments goes by chrF, which needs no tokeniser and, unlike BLEU, tells poor sentences apart.
func (g *Gauge) worstSegments(rows []int32) []Segment {
	kind := g.set.gold.Target.Kind().(answer.Prose)
	gold, predicted := kind.Texts(g.set.gold.Answers), kind.Texts(g.predicted)
	statistics := g.prepared[g.set.chrF]().(answer.Vectors)
	method := overlap.ChrF()
	var segments []Segment
	for _, row := range rows {
		s := Segment{Row: int(row), Predicted: predicted.First(int(row)), References: gold.References(int(row))}
		if !slices.Contains(s.References, s.Predicted) {
			s.ChrF = method.Score(statistics.Row(int(row)))
			segments = append(segments, s)
		}
	}
	slices.SortFunc(segments, func(a, b Segment) int { return cmp.Or(cmp.Compare(a.ChrF, b.ChrF), a.Row-b.Row) })
	return slices.Clone(segments[:min(len(segments), mostSegments)])
}
