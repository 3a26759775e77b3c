package metric

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"heldout/harness/answer"
	"heldout/harness/overlap"
)

// percentage is the range of the scores that sacreBLEU and SQuAD give.
var percentage = Range{Least: 0, Most: 100, Perfect: 100, NoSkill: 0}

var needsTexts = Needs{What: "texts", Remedy: `set type = "text"`, MetBy: answer.Can[answer.Prose]}

const chrFName = "chrf"

func init() {
	Register(
		Metric{
			Name: "bleu", Range: percentage, Needs: needsTexts,
			Options: []string{"tokenize", "lowercase"}, Bind: bindBLEU,
		},
		textMetric(chrFName, percentage, overlap.ChrF()),
		textMetric("chrf++", percentage, overlap.ChrFPlusPlus()),
		rougeMetric("rouge-1", overlap.RougeN(1)),
		rougeMetric("rouge-2", overlap.RougeN(2)),
		rougeMetric("rouge-l", overlap.RougeL()),
		textMetric("wer", Loss, overlap.WER()),
		textMetric("cer", Loss, overlap.CER()),
		textMetric("exact-match", percentage, overlap.ExactMatch()),
		textMetric("token-f1", percentage, overlap.TokenF1()),
	)
}

func textMetric(name string, bounds Range, method overlap.Method) Metric {
	bind := func(gold *Gold, _ Options) (Formula, error) { return bindTexts(gold, name, method) }
	return Metric{Name: name, Range: bounds, Needs: needsTexts, Bind: bind}
}

// rougeMetric shares its statistics with the other kinds of ROUGE.
func rougeMetric(name string, method overlap.Method) Metric {
	bind := func(gold *Gold, _ Options) (Formula, error) { return bindTexts(gold, "rouge", method) }
	return Metric{Name: name, Range: Share, Needs: needsTexts, Bind: bind}
}

func bindBLEU(gold *Gold, options Options) (Formula, error) {
	name, err := options.Choice("tokenize", overlap.TokeniserNames...)
	if err != nil {
		return Formula{}, err
	}
	lowercase, err := options.Bool("lowercase", false)
	if err != nil {
		return Formula{}, err
	}
	words := overlap.Tokenisers[name]
	if lowercase {
		words = words.Lowered()
	}
	return bindTexts(gold, fmt.Sprintf("bleu, %s, lowercase %t", name, lowercase), overlap.BLEU(words))
}

// bindTexts counts once for all the methods whose statistics have one name.
func bindTexts(gold *Gold, statistics string, method overlap.Method) (Formula, error) {
	references := gold.Answers.(answer.Texts)
	if !slices.ContainsFunc(references.Cells, func(cell string) bool { return cell != "" }) {
		return Formula{}, errors.New("every reference is empty; give a file with the right texts")
	}
	counter := gold.Share(statistics, func(*Gold) *Counter { return newTextCounter(references, method) })
	value := func(_ Tally, totals []float64) float64 { return method.Score(totals) }
	return Formula{Counter: counter, Value: value}, nil
}

func newTextCounter(references answer.Texts, method overlap.Method) *Counter {
	// Put off, since prepare binds metrics only to check them.
	corpus := sync.OnceValue(
		func() *overlap.Corpus { return method.NewCorpus(references.Len(), references.References) },
	)
	return SumsOfRows(method.Width, func(predicted answer.Column) func(int, []float64) {
		texts, counter := predicted.(answer.Texts), corpus().NewCounter()
		return func(row int, statistics []float64) { counter.Count(row, texts.First(row), statistics) }
	})
}
