package networks

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/layers"
	"github.com/gomlx/gomlx/ml/model"
	"github.com/gomlx/gomlx/ml/model/initializer"

	"heldout/baselines"
	"heldout/baselines/learn"
	"heldout/baselines/neural/training"
	"heldout/baselines/neural/transformer"
	"heldout/harness"
	"heldout/harness/answer"
)

// reward is Gupta et al.'s GPT-2 reward model: each candidate gets a number, and the higher wins
// unless the two are close.
type reward struct {
	baselines.Options
	model   *transformer.Model
	body    *transformer.Body
	weights *model.Store
	// labelOf holds the label of each verdict, and -1 for a tie that the task does not allow.
	labelOf [3]int
	// margin is the difference in reward below which a pair ties.
	margin float64
}

// The verdicts on a pair.
const (
	first  = int(learn.FirstWins)
	second = int(learn.SecondWins)
	tie    = int(learn.Tie)
)

// pair holds the numbers of a row's two texts.
type pair [2]int

// read returns the distinct texts, and each row's pair of them.
func (r *reward) read(data harness.Dataset) (texts []transformer.Text, pairs []pair) {
	roles := data.Task.Roles
	numbers := numbering[[2]string]{}
	limit := min(r.Settings.Int("tokens"), r.model.Positions-1)
	sourceLimit := min(r.Settings.Int("source-tokens"), r.model.Positions-1-limit)
	pairs = make([]pair, data.Len())
	for row := range pairs {
		var sources strings.Builder
		if sourceLimit > 0 {
			for _, column := range roles.Sources {
				sources.WriteString(data.Columns[column].At(row) + "\n")
			}
		}
		for side, column := range roles.Candidates {
			candidate := data.Columns[column].At(row)
			number, isNew := numbers.of([2]string{sources.String(), candidate})
			pairs[row][side] = number
			if isNew {
				// GPT-2's first token has huge values that would swamp a mean, so it is none of the candidate's.
				before := append([]int32{r.model.End}, r.model.Pieces(sources.String(), sourceLimit)...)
				tokens := slices.Concat(before, r.model.Pieces(candidate, limit))
				span := harness.Span{Start: len(tokens) - 1, End: len(tokens)}
				if r.Settings.Bool("mean") {
					span.Start = min(span.Start, len(before))
				}
				texts = append(texts, transformer.Text{Tokens: tokens, Read: []harness.Span{span}})
			}
		}
	}
	return texts, pairs
}

func (r *reward) Fit(ctx context.Context, train harness.Dataset) (err error) {
	if r.model, err = open(ctx, r.Options, "gpt2"); err != nil {
		return err
	}
	r.labelOf = baselines.OutcomeLabels(train.Task)
	if r.labelOf[tie] < 0 {
		return r.train(ctx, train)
	}
	kept, heldBack := holdBack(train, r.Seed)
	if err := r.train(ctx, kept); err != nil {
		return err
	}
	leads, err := r.leads(ctx, heldBack)
	if err != nil {
		return err
	}
	r.margin = bestMargin(leads, r.verdicts(heldBack))
	return nil
}

// holdBack sets a fifth of the groups aside. A lone group must serve as both parts.
func holdBack(data harness.Dataset, seed uint64) (kept, heldBack harness.Dataset) {
	folds := learn.NewFolds(data.Groups.Cells(), seed)
	if folds.Count == 1 {
		return data, data
	}
	var keptRows, heldBackRows []int32
	for row, fold := range folds.Of {
		if fold == 0 {
			heldBackRows = append(heldBackRows, int32(row))
		} else {
			keptRows = append(keptRows, int32(row))
		}
	}
	return data.Select(keptRows), data.Select(heldBackRows)
}

func (r *reward) verdicts(data harness.Dataset) []int {
	verdicts := make([]int, data.Len())
	for row, label := range data.Values() {
		verdicts[row] = slices.Index(r.labelOf[:], int(label))
	}
	return verdicts
}

func (r *reward) train(ctx context.Context, train harness.Dataset) (err error) {
	texts, pairs := r.read(train)
	if r.body, err = r.model.Body(tuning(r.Settings), workspace(r.Options), texts); err != nil {
		return err
	}
	corpus, err := r.body.Corpus(ctx, texts)
	if err != nil {
		return err
	}
	verdicts := r.verdicts(train)
	feed := func(batch training.Batch, random *rand.Rand) ([]any, error) {
		var chosen []int
		places := numbering[int]{}
		for _, row := range batch {
			for _, text := range pairs[row] {
				if _, isNew := places.of(text); isNew {
					chosen = append(chosen, text)
				}
			}
		}
		inputs, size, err := corpus.Batch(chosen)
		wins := make([]float32, size*size)
		for _, row := range batch {
			winner := places[pairs[row][0]]
			loser := places[pairs[row][1]]
			if verdicts[row] == second || verdicts[row] == tie && random.IntN(2) == 0 {
				winner, loser = loser, winner
			}
			wins[winner*size+loser]++
		}
		return append(inputs, tensors.FromFlatDataAndDimensions(wins, size, size)), err
	}
	r.weights, err = fit(ctx, training.Run{
		Chunks: r.plan(train.Groups.Cells(), pairs),
		Feed:   feed,
		Loss: func(scope *model.Scope, inputs []*graph.Node) *graph.Node {
			return bradleyTerry(r.rewards(scope, inputs), inputs[transformer.BodyInputs])
		},
		Rate: training.Triangle(r.Settings.Float("learning-rate")),
	}, r.Options, train, r.model.Digest, texts)
	return err
}

// plan keeps a group's pairs in one batch, where each text is computed once for all the pairs that it is in.
func (r *reward) plan(groups []string, pairs []pair) (chunks []training.Chunk) {
	const chunkSteps = 100
	var rowsOf [][]int
	numbers := numbering[string]{}
	for row, group := range groups {
		number, isNew := numbers.of(group)
		if isNew {
			rowsOf = append(rowsOf, nil)
		}
		rowsOf[number] = append(rowsOf[number], row)
	}
	random := rand.New(rand.NewPCG(r.Seed, 0))
	size := r.Settings.Int("batch")
	for range r.Settings.Int("epochs") {
		var epoch training.Chunk
		texts := map[int]bool{}
		for _, group := range random.Perm(len(rowsOf)) {
			for i, row := range rowsOf[group] {
				// Only a group of more than twice the size is cut.
				if epoch == nil || i == 0 && len(texts) >= size || len(texts) > 2*size {
					epoch = append(epoch, nil)
					texts = map[int]bool{}
				}
				epoch[len(epoch)-1] = append(epoch[len(epoch)-1], row)
				texts[pairs[row][0]] = true
				texts[pairs[row][1]] = true
			}
		}
		chunks = slices.AppendSeq(chunks, slices.Chunk(epoch, chunkSteps))
	}
	return chunks
}

// rewards adds a linear head. It starts at 0, since GPT-2's outputs are too large for a random one.
func (r *reward) rewards(scope *model.Scope, inputs []*graph.Node) *graph.Node {
	head := scope.In("reward").WithInitializer(initializer.Zero)
	return layers.NewDense(head, r.body.Vectors(scope, inputs), 1).WithBias(false).Done()
}

// bradleyTerry is the mean of -log σ(winner's reward - loser's), where wins[i][j] counts the wins
// of text i over text j.
func bradleyTerry(rewards, wins *graph.Node) *graph.Node {
	size := wins.Shape().Dim(0)
	lead := graph.Reshape(graph.Sub(rewards, graph.Reshape(rewards, 1, size)), -1, 1)
	againstZero := func(x *graph.Node) *graph.Node { return graph.Concatenate([]*graph.Node{x, graph.ZerosLike(x)}, 1) }
	return training.CrossEntropy(againstZero(lead), againstZero(graph.Reshape(wins, -1, 1)))
}

// leads returns, for each row, the first candidate's reward less the second's.
func (r *reward) leads(ctx context.Context, data harness.Dataset) ([]float64, error) {
	texts, pairs := r.read(data)
	rewards, err := r.body.Apply(ctx, texts, r.weights, r.rewards)
	if err != nil {
		return nil, err
	}
	leads := make([]float64, len(pairs))
	for row, p := range pairs {
		leads[row] = float64(rewards[p[0]][0][0] - rewards[p[1]][0][0])
	}
	return leads, nil
}

func (r *reward) Predict(ctx context.Context, test harness.Dataset) (harness.Predictions, error) {
	leads, err := r.leads(ctx, test)
	predictions := make(answer.Values, len(leads))
	for row, lead := range leads {
		predictions[row] = float64(r.labelOf[verdict(lead, r.margin)])
	}
	return predictions, err
}
