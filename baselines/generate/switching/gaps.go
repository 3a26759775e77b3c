package switching

import (
	"fmt"
	"slices"

	"heldout/harness"
	"heldout/harness/table"
	recall "heldout/tasks/learner-recall"
	"heldout/tasks/learner-recall/learner"
)

// gapSet is some words that a reader might have to guess, in their sentences.
type gapSet struct {
	// sentences holds plain words.
	sentences [][]string
	list      []gap
}

type gap struct {
	sentence, index int
	// mentioned says that the word stands earlier in its sentence, or in the few before.
	mentioned  bool
	surprisals []float64
}

// gapsOf returns a gap for each row of a task with [cloze].
func gapsOf(d harness.Dataset) (gapSet, error) {
	positions, err := recall.Numbers(d, recall.PositionColumn)
	if err != nil {
		return gapSet{}, err
	}
	sentences := d.Columns[recall.SentenceColumn]
	gaps := gapSet{list: make([]gap, d.Len())}
	for _, sentence := range sentences.Names {
		gaps.sentences = append(gaps.sentences, learner.Words(sentence))
	}
	earlier := d.Columns[recall.EarlierColumn]
	for row, sentence := range sentences.Codes {
		words := gaps.sentences[sentence]
		index := int(positions[row]) - 1
		if index < 0 || index >= len(words) {
			return gapSet{}, fmt.Errorf("the position of id %s is not in its sentence; copy the bundle again",
				table.Quote(d.IDs.At(row)))
		}
		inEarlier := earlier.Len() > 0 && slices.Contains(learner.Words(earlier.At(row)), words[index])
		mentioned := slices.Contains(words[:index], words[index]) || inEarlier
		gaps.list[row] = gap{
			sentence:  int(sentence),
			index:     index,
			mentioned: mentioned && learner.IsContent(words[index]),
		}
	}
	for _, column := range d.Task.Inputs {
		if !recall.IsSurprisal(column) {
			continue
		}
		values, err := recall.Numbers(d, column)
		if err != nil {
			return gapSet{}, err
		}
		for row, value := range values {
			gaps.list[row].surprisals = append(gaps.list[row].surprisals, value)
		}
	}
	return gaps, nil
}
