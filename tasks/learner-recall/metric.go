package recall

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/bundle"
	"heldout/harness/metric"
	"heldout/harness/phrase"
	"heldout/harness/stats"
	"heldout/tasks/learner-recall/learner"
)

// Metric names the mean, over readings, of what simulated learners score in a
// two-way quiz on the switched words. Readings count alike whatever their length.
const Metric = "simulated-recall"

func init() {
	const guessing = 0.5
	metric.Register(metric.Metric{
		Name:        Metric,
		Range:       metric.Range{Least: guessing, Most: 1, Perfect: 1, NoSkill: guessing},
		Needs:       metric.NeedsClasses,
		Observation: "each reading's simulated recall",
		Bind:        bind,
	})
}

// Sign implements bundle.Signer, since a score depends on the budget too.
func (r *Recall) Sign(message []byte) []byte {
	return binary.BigEndian.AppendUint64(message, uint64(r.Budget))
}

func cohortOf(seed bundle.Seed) learner.Cohort {
	return learner.NewCohort(seed.Hasher("cohort").Uint64())
}

// quiz is a bundle's simulated learners, and the readings that they are given.
type quiz struct {
	learners learner.Cohort
	budget   int
	readings []Reading
	// readingOf is each row's reading.
	readingOf []int32
}

func bind(gold *metric.Gold, _ metric.Options) (metric.Formula, error) {
	solution, _ := gold.Solution.(*bundle.Solution)
	if solution == nil || Of(solution.Task) == nil {
		return metric.Formula{}, errors.New(
			"it needs the readings and the secret seed of a learner-recall bundle; name the bundle's folder",
		)
	}
	q, err := newQuiz(solution)
	if err != nil {
		return metric.Formula{}, err
	}
	start := func(scores answer.Column, _ []int32) metric.Tally {
		return quizTally{q.readingOf, scores.(answer.Values)}
	}
	return metric.Formula{Counter: &metric.Counter{Prepare: q.scores, Start: start}, Value: metric.Ratio}, nil
}

func newQuiz(solution *bundle.Solution) (*quiz, error) {
	rows, err := solution.InputsInOrder()
	if err != nil {
		return nil, err
	}
	// A copy, since the solution hands its inputs to others too.
	rows.Columns = maps.Clone(rows.Columns)
	rows.Columns[ClozeColumn] = solution.Columns[ClozeColumn]
	readings, err := humanReadings(rows)
	if err != nil {
		return nil, err
	}
	q := &quiz{cohortOf(solution.Seed), Of(solution.Task).Budget, readings, make([]int32, solution.Len())}
	for i, reading := range readings {
		for row := reading.Start; row < reading.End; row++ {
			q.readingOf[row] = int32(i)
		}
		for mention, row := range reading.Rows {
			if solution.Parts.At(row) == harness.Ignored {
				reading.Mentions[mention].Constraint = 0
			}
		}
	}
	return q, nil
}

// scores returns what the learners score on each reading.
func (q *quiz) scores(predictions answer.Column) answer.Column {
	scores := make(answer.Values, len(q.readings))
	for i, reading := range q.readings {
		scores[i] = q.learners.Recall(reading.switched(predictions.(answer.Values)), q.budget)
	}
	return scores
}

// quizTally sums the scores of readings, and counts them.
type quizTally struct {
	readingOf []int32
	scores    answer.Values
}

func (quizTally) Width() int { return 2 }

func (t quizTally) Add(sums *stats.Sums, rows []int32) {
	total, readings := t.sum(rows)
	sums.Add(0, total)
	sums.Add(1, readings)
}

// Size implements metric.Sizer.
func (t quizTally) Size(rows []int32) float64 {
	_, readings := t.sum(rows)
	return readings
}

// sum counts each reading once. The rows of one stand together.
func (t quizTally) sum(rows []int32) (total, readings float64) {
	for i, row := range rows {
		if reading := t.readingOf[row]; i == 0 || reading != t.readingOf[rows[i-1]] {
			total += t.scores[reading]
			readings++
		}
	}
	return total, readings
}

// Finish implements tasks.Finisher. It fills the target, which no scorer reads, with
// the best choice for one who knows the cloze values. In training rows that is a
// worked example, and a solution file scored as a submission is the ceiling.
func (r *Recall) Finish(draft *bundle.Draft) (notes []string, err error) {
	cohort := cohortOf(draft.Seed)
	unproven := 0
	for _, rows := range []*harness.Dataset{&draft.Train, &draft.Dev, &draft.Test} {
		readings, err := humanReadings(*rows)
		if err != nil {
			return nil, err
		}
		for _, reading := range readings {
			best, proven := cohort.Best(reading.Mentions, r.Budget)
			reading.Switch(rows.Values(), best)
			if !proven && rows != &draft.Train {
				unproven++
			}
		}
	}
	if unproven == 0 {
		return nil, nil
	}
	return []string{
		fmt.Sprintf("in %s, the solution's choice of words is the best found, and may be short of the ceiling",
			phrase.Count(unproven, "hidden reading")),
	}, nil
}
