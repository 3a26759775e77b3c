package networks

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/layers"
	"github.com/gomlx/gomlx/ml/layers/activation"
	"github.com/gomlx/gomlx/ml/layers/lstm"
	"github.com/gomlx/gomlx/ml/model"

	"heldout/baselines"
	"heldout/baselines/neural/training"
	"heldout/harness"
	"heldout/harness/answer"
)

// bilstm is Guha, Dhar and Das's network: a BiLSTM for each source and an LSTM
// over both, beside a dense layer on the candidate's bag of words.
type bilstm struct {
	baselines.Options
	sources [2]*lexicon
	bag     *lexicon
	classes classes
	weights *model.Store
}

// rated is a dataset's texts as words.
type rated struct {
	sources   [2][][]string
	candidate [][]string
}

func (b *bilstm) read(data harness.Dataset) (words rated, err error) {
	words.candidate = wordsOf(data.Columns[data.Task.Roles.Candidates[0]].Cells())
	for i, setting := range []string{"glove-1", "glove-2"} {
		words.sources[i] = wordsOf(data.Columns[data.Task.Roles.Sources[i]].Cells())
		if b.sources[i] == nil {
			b.sources[i] = newLexicon(words.sources[i])
		}
		if path := b.Settings.Text(setting); path != "" {
			if err := b.sources[i].readVectors(path, words.sources[i]); err != nil {
				return rated{}, err
			}
		}
	}
	if b.bag == nil {
		b.bag = newLexicon(words.candidate)
	}
	return words, nil
}

// inputs returns the bag of words of some rows, then each source's words and lengths.
func (b *bilstm) inputs(words rated, rows []int) []any {
	inputs := []any{b.bag.bags(words.candidate, rows)}
	for i, source := range b.sources {
		sequences, lengths := source.sequences(words.sources[i], rows, b.Settings.Int("words"))
		inputs = append(inputs, sequences, lengths)
	}
	return inputs
}

func (b *bilstm) logits(scope *model.Scope, inputs []*graph.Node) *graph.Node {
	hidden := b.Settings.Int("hidden")
	dropout := b.Settings.Float("dropout")
	var both []*graph.Node
	for i, source := range b.sources {
		own := scope.In("source_%d", i)
		sequences := inputs[1+2*i]
		lengths := inputs[2+2*i]
		embedded := source.embed(own, sequences, hidden)
		states, _, _ := lstm.New(own, embedded, hidden).Direction(lstm.DirBidirectional).Ragged(lengths).Done()
		// From [words, directions, rows, hidden] to [rows, words, directions × hidden].
		byRow := graph.TransposeAllAxes(states, 2, 0, 1, 3)
		both = append(both, graph.Reshape(byRow, sequences.Shape().Dim(0), -1, 2*hidden))
	}
	states := graph.Concatenate(both, -1)
	lengths := graph.Max(inputs[2], inputs[4])
	_, last, _ := lstm.New(scope.In("both"), states, hidden).Ragged(lengths).Done()
	bag := activation.Relu(layers.NewDense(scope.In("bag"), inputs[0], hidden).WithBias(true).Done())
	joined := graph.Concatenate([]*graph.Node{graph.Squeeze(last, 0), bag}, -1)
	joined = layers.DropoutStatic(scope, joined, dropout)
	return layers.NewDense(scope.In("classes"), joined, b.classes.count).WithBias(true).Done()
}

func (b *bilstm) Fit(ctx context.Context, train harness.Dataset) error {
	gold := train.Values()
	b.classes = classesOf(train.Task)
	words, err := b.read(train)
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(b.Seed, 0))
	epochs := make([]training.Chunk, b.Settings.Int("epochs"))
	for i := range epochs {
		epochs[i] = slices.Collect(slices.Chunk(training.Batch(random.Perm(train.Len())), b.Settings.Int("batch")))
	}
	b.weights, err = fit(ctx, training.Run{
		Chunks: epochs,
		Feed: func(rows training.Batch, _ *rand.Rand) ([]any, error) {
			shares := make([]float32, len(rows)*b.classes.count)
			for i, row := range rows {
				shares[i*b.classes.count+b.classes.index(gold[row])] = 1
			}
			return append(b.inputs(words, rows),
				tensors.FromFlatDataAndDimensions(shares, len(rows), b.classes.count)), nil
		},
		Loss: func(scope *model.Scope, inputs []*graph.Node) *graph.Node {
			return training.CrossEntropy(b.logits(scope, inputs), inputs[len(inputs)-1])
		},
		Rate: func(float64) float64 { return b.Settings.Float("learning-rate") },
	}, b.Options, train, b.sources[0].vectors, b.sources[1].vectors)
	return err
}

func (b *bilstm) Predict(ctx context.Context, test harness.Dataset) (harness.Predictions, error) {
	words, err := b.read(test)
	if err != nil {
		return nil, err
	}
	network := training.Compile(b.weights, b.logits)
	defer network.Close()
	var predictions answer.Values
	for len(predictions) < test.Len() {
		rows := make([]int, min(b.Settings.Int("batch"), test.Len()-len(predictions)))
		for i := range rows {
			rows[i] = len(predictions) + i
		}
		logits, err := network.Call(ctx, b.inputs(words, rows))
		if err != nil {
			return nil, err
		}
		for scores := range slices.Chunk(logits, b.classes.count) {
			predictions = append(predictions, b.classes.value(argmax(scores)))
		}
		b.Progress("predicting", len(predictions), test.Len())
	}
	return predictions, nil
}
