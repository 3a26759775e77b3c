package main

import (
	"math/rand/v2"
	"strconv"

	"heldout/harness/answer"
	"heldout/harness/coded"
	"heldout/harness/metric"
)

func init() { register(scenario{name: "spans in documents", metric: "span-f1", draw: drawSpans}) }

// drawSpans makes documents that differ in length, in how many names they hold, and in how hard each system finds them.
func drawSpans(random *rand.Rand, groups int) (t trial) {
	var sentences, gold []string
	var predicted [2][]string
	for group := range groups {
		density := 0.3 + 0.6*random.Float64()
		skills := [2]float64{0.3 + 0.65*random.Float64(), 0.3 + 0.65*random.Float64()}
		for range 2 + random.IntN(8) {
			right := []string{"O", "O", "O"}
			if random.Float64() < density {
				right = drawSentence(random)
			}
			name := strconv.Itoa(len(gold))
			sentences = append(sentences, name, name, name)
			t.groupOf = append(t.groupOf, int32(group), int32(group), int32(group))
			gold = append(gold, right...)
			for system, skill := range skills {
				guess := right
				if random.Float64() > skill {
					guess = drawSentence(random)
				}
				predicted[system] = append(predicted[system], guess...)
			}
		}
	}
	t.gold = &metric.Gold{
		Target:    &answer.Target{Type: answer.Spans},
		Answers:   answer.Tags{Column: coded.Of(gold)},
		Sentences: func() (coded.Column, error) { return coded.Of(sentences), nil },
	}
	for system, tags := range predicted {
		t.systems[system] = answer.Tags{Column: coded.Of(tags)}
	}
	return t
}

func drawSentence(random *rand.Rand) []string {
	choices := [][]string{
		{"B-PER", "I-PER", "O"}, {"B-PER", "O", "B-LOC"}, {"O", "B-LOC", "I-LOC"}, {"B-LOC", "O", "O"}, {"O", "O", "O"},
	}
	return choices[random.IntN(len(choices))]
}
