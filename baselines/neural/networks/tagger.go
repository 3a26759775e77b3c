package networks

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/layers"
	"github.com/gomlx/gomlx/ml/layers/activation"
	"github.com/gomlx/gomlx/ml/model"

	"heldout/baselines"
	"heldout/baselines/neural/training"
	"heldout/baselines/neural/transformer"
	"heldout/harness"
	"heldout/harness/answer"
)

// tagger is Shah and Chaudhari's DistilBERT: it classifies each word alone or, in context, within its sentence.
type tagger struct {
	baselines.Options
	model   *transformer.Model
	body    *transformer.Body
	classes classes
	weights *model.Store
}

// use is one occurrence of a text. The vectors read from it tag the rows from row on.
type use struct{ text, row int }

// longestWindow bounds the cost of attention. A longer sentence is read in parts.
const longestWindow = 128

// read returns the distinct texts that the model must see, and their uses in each sentence.
func (t *tagger) read(data harness.Dataset) (texts []transformer.Text, sentences [][]use) {
	inContext := t.Settings.Bool("context")
	window := min(longestWindow, t.model.Positions)
	longestWord := min(t.Settings.Int("tokens"), window) - len(t.model.Before) - len(t.model.After)
	words := data.Words()
	pieces := map[string][]int32{}
	numbers := numbering[string]{}
	for _, word := range words.All() {
		if _, known := pieces[word]; !known {
			// A word of only invisible characters still needs a token to be read at.
			pieces[word] = t.model.Pieces(word, longestWord)
			if pieces[word] == nil {
				pieces[word] = t.model.After
			}
		}
	}
	for _, sentence := range data.Sentences() {
		var uses []use
		for row := sentence.Start; row < sentence.End; {
			text := transformer.Text{Tokens: slices.Clone(t.model.Before)}
			for _, word := range words.Between(row, sentence.End) {
				start := len(text.Tokens)
				if text.Read != nil && (!inContext || start+len(pieces[word])+len(t.model.After) > window) {
					break
				}
				text.Tokens = append(text.Tokens, pieces[word]...)
				span := harness.Span{Start: start, End: len(text.Tokens)}
				if !t.Settings.Bool("mean") {
					// As in the paper, a word alone is read at [CLS]. In context it is read at its first piece.
					if !inContext {
						span.Start = 0
					}
					span.End = span.Start + 1
				}
				text.Read = append(text.Read, span)
			}
			text.Tokens = append(text.Tokens, t.model.After...)
			number, isNew := numbers.of(fmt.Sprint(text))
			if isNew {
				texts = append(texts, text)
			}
			uses = append(uses, use{number, row})
			row += len(text.Read)
		}
		sentences = append(sentences, uses)
	}
	return texts, sentences
}

// plan deals the sentences into chunks, afresh for each epoch. An example is the
// uses of one text in a chunk, so that a frequent word costs no more than a rare one.
func (t *tagger) plan(texts []transformer.Text, sentences [][]use) (examples [][]use, chunks []training.Chunk) {
	random := rand.New(rand.NewPCG(t.Seed, 0))
	for epoch, steps := 0, 0; epoch < t.Settings.Int("epochs") || steps < t.Settings.Int("min-steps"); epoch++ {
		for dealt := range slices.Chunk(random.Perm(len(sentences)), t.Settings.Int("chunk")) {
			first := len(examples)
			exampleOf := map[int]int{}
			for _, sentence := range dealt {
				for _, u := range sentences[sentence] {
					if _, met := exampleOf[u.text]; !met || !t.Settings.Bool("distinct") {
						exampleOf[u.text] = len(examples)
						examples = append(examples, nil)
					}
					examples[exampleOf[u.text]] = append(examples[exampleOf[u.text]], u)
				}
			}
			var chunk training.Chunk
			words := 0
			for _, i := range random.Perm(len(examples) - first) {
				size := len(texts[examples[first+i][0].text].Read)
				words += size
				if chunk == nil || words > t.Settings.Int("batch") {
					chunk = append(chunk, nil)
					words = size
				}
				chunk[len(chunk)-1] = append(chunk[len(chunk)-1], first+i)
			}
			chunks = append(chunks, chunk)
			steps += len(chunk)
		}
	}
	return examples, chunks
}

func (t *tagger) Fit(ctx context.Context, train harness.Dataset) (err error) {
	if t.model, err = open(ctx, t.Options, "distilbert", "bert"); err != nil {
		return err
	}
	gold := train.Values()
	t.classes = classesOf(train.Task)
	texts, sentences := t.read(train)
	if t.body, err = t.model.Body(tuning(t.Settings), workspace(t.Options), texts); err != nil {
		return err
	}
	corpus, err := t.body.Corpus(ctx, texts)
	if err != nil {
		return err
	}
	examples, chunks := t.plan(texts, sentences)
	feed := func(batch training.Batch, _ *rand.Rand) ([]any, error) {
		chosen := make([]int, len(batch))
		for i, example := range batch {
			chosen[i] = examples[example][0].text
		}
		inputs, rows, err := corpus.Batch(chosen)
		shares := make([]float32, rows*t.classes.count)
		at := 0
		for i, example := range batch {
			for word := range texts[chosen[i]].Read {
				for _, u := range examples[example] {
					class := t.classes.index(gold[u.row+word])
					shares[at*t.classes.count+class] += 1 / float32(len(examples[example]))
				}
				at++
			}
		}
		return append(inputs, tensors.FromFlatDataAndDimensions(shares, rows, t.classes.count)), err
	}
	t.weights, err = fit(ctx, training.Run{
		Chunks: chunks,
		Feed:   feed,
		Loss: func(scope *model.Scope, inputs []*graph.Node) *graph.Node {
			return training.CrossEntropy(t.logits(scope, inputs), inputs[transformer.BodyInputs])
		},
		Rate: training.Triangle(t.Settings.Float("learning-rate")),
	}, t.Options, train, t.model.Digest, texts)
	return err
}

// logits adds the head of Hugging Face's DistilBertForSequenceClassification.
func (t *tagger) logits(scope *model.Scope, inputs []*graph.Node) *graph.Node {
	vectors := t.body.Vectors(scope, inputs)
	hidden := activation.Relu(layers.NewDense(scope.In("hidden"), vectors, t.model.Width).WithBias(true).Done())
	hidden = layers.DropoutStatic(scope, hidden, t.body.Dropout)
	return layers.NewDense(scope.In("classes"), hidden, t.classes.count).WithBias(true).Done()
}

func (t *tagger) Predict(ctx context.Context, test harness.Dataset) (harness.Predictions, error) {
	texts, sentences := t.read(test)
	logits, err := t.body.Apply(ctx, texts, t.weights, t.logits)
	if err != nil {
		return nil, err
	}
	predictions := make(answer.Values, test.Len())
	for _, u := range slices.Concat(sentences...) {
		for word, scores := range logits[u.text] {
			predictions[u.row+word] = t.classes.value(argmax(scores))
		}
	}
	return predictions, nil
}
