package metric

import (
	"fmt"
	"maps"

	"heldout/harness/answer"
	"heldout/harness/stats"
)

var needsSpans = Needs{What: "the tags of spans", Remedy: `type = "spans"`, MetBy: answer.Can[answer.Spanner]}

func init() {
	Register(
		ofSpans("span-f1", pooledSpans(Counts.F1)),
		ofSpans("span-precision", pooledSpans(Counts.Precision)),
		ofSpans("span-recall", pooledSpans(Counts.Recall)),
		ofSpans("span-macro-f1", macro(Counts.F1)),
		Metric{Name: "accuracy", Range: Share, Needs: needsSpans, Bind: bindTagAccuracy},
	)
}

// ofSpans makes a metric of the Counts of each type. A span is right if its first word, last word and type all are.
func ofSpans(name string, value func(totals []float64) float64) Metric {
	bind := func(gold *Gold, options Options) (Formula, error) {
		strict, err := options.Bool("strict", false)
		if err != nil {
			return Formula{}, err
		}
		spans, err := gold.spans(strict)
		if err != nil {
			return Formula{}, err
		}
		return Formula{
			Counter:      gold.Share(fmt.Sprint("spans, strict ", strict), spans.newCounter),
			Value:        func(_ Tally, totals []float64) float64 { return value(totals) },
			WhyUndefined: func(answer.Column, []int32) string { return "neither gold nor predictions have a span" },
		}, nil
	}
	return Metric{Name: name, Range: Share, Needs: needsSpans, Options: []string{"strict"}, Bind: bind}
}

// pooledSpans scores the spans of all types together, which is the micro average.
func pooledSpans(score func(Counts) float64) func(totals []float64) float64 {
	return func(totals []float64) float64 {
		var all Counts
		for c := range eachClass(totals) {
			all = Counts{all.Gold + c.Gold, all.Predicted + c.Predicted, all.Right + c.Right}
		}
		return score(all)
	}
}

// bindTagAccuracy gives the share of the words whose tag is right.
func bindTagAccuracy(gold *Gold, _ Options) (Formula, error) {
	tags := gold.Answers.(answer.Tags)
	return MeanOfRows(func(predicted answer.Column) func(row int) float64 {
		guesses := predicted.(answer.Tags)
		return func(row int) float64 {
			if guesses.At(row) == tags.At(row) {
				return 1
			}
			return 0
		}
	}), nil
}

// span is kept at the row of its first word, and so counts wherever that row does.
type span struct {
	// end is the row after its last, or 0 where no span starts.
	end int32
	// class is the number of its type.
	class int32
}

// foundSpans is a column of tags with the spans that they mark.
type foundSpans struct {
	answer.Column
	at []span
	// classes numbers the types.
	classes map[string]int32
}

// findSpans numbers further types after the known ones.
func findSpans(column answer.Column, ends []int32, s scheme, known map[string]int32) foundSpans {
	found := foundSpans{column, make([]span, column.Len()), map[string]int32{}}
	maps.Copy(found.classes, known)
	words := newTaggedWords(column, ends)
	classOf := make([]int32, len(words.tags))
	for code, tag := range words.tags {
		if _, seen := found.classes[tag.Type]; !seen {
			found.classes[tag.Type] = int32(len(found.classes))
		}
		classOf[code] = found.classes[tag.Type]
	}
	words.eachSpan(s, func(start, end int32) { found.at[start] = span{end, classOf[words.codes[start]]} })
	return found
}

// goldSpans is the right spans, with what it takes to find those of a submission.
type goldSpans struct {
	foundSpans
	ends   []int32
	scheme scheme
}

// spans finds the right spans once for each way of reading them.
func (g *Gold) spans(strict bool) (*goldSpans, error) {
	if found := g.foundSpans[strict]; found != nil {
		return found, nil
	}
	sentences, err := g.Sentences()
	if err != nil {
		return nil, err
	}
	found := &goldSpans{ends: sentenceEnds(sentences.Codes), scheme: lenient}
	if strict {
		if found.scheme, err = newTaggedWords(g.Answers, found.ends).strictScheme(); err != nil {
			return nil, err
		}
	}
	found.foundSpans = findSpans(g.Answers, found.ends, found.scheme, nil)
	if g.foundSpans == nil {
		g.foundSpans = map[bool]*goldSpans{}
		g.firstSpans = found
	}
	g.foundSpans[strict] = found
	return found, nil
}

func (g *goldSpans) find(predicted answer.Column) foundSpans {
	return findSpans(predicted, g.ends, g.scheme, g.classes)
}

func (g *goldSpans) newCounter(*Gold) *Counter {
	return &Counter{
		Prepare: func(predicted answer.Column) answer.Column { return g.find(predicted) },
		Start:   func(predicted answer.Column, _ []int32) Tally { return spanTally{g.at, predicted.(foundSpans)} },
	}
}

// spanTally keeps the Counts of each type.
type spanTally struct {
	gold      []span
	predicted foundSpans
}

func (t spanTally) Width() int { return countsWidth * len(t.predicted.classes) }

func (t spanTally) Add(sums *stats.Sums, rows []int32) {
	for _, row := range rows {
		gold, predicted := t.gold[row], t.predicted.at[row]
		if gold.end > 0 {
			sums.Add(countsWidth*int(gold.class)+countGold, 1)
		}
		if predicted.end > 0 {
			sums.Add(countsWidth*int(predicted.class)+countPredicted, 1)
		}
		if gold.end > 0 && gold == predicted {
			sums.Add(countsWidth*int(gold.class)+countRight, 1)
		}
	}
}
