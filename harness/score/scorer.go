// Package score judges predictions. A Scorer holds one solution and the task's
// metrics. It gives each submission a Score on a part of the rows, with an
// interval for every metric.
//
// All submissions to one solution share their resamples. A Score keeps what those
// showed, so any two scores can be compared later, by a paired test, without
// their files being read again. The package reads no prediction files, which is
// the job of submissions, and draws no tables, which is that of report.
package score

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"heldout/harness"
	"heldout/harness/bundle"
	"heldout/harness/metric"
	"heldout/harness/phrase"
	"heldout/harness/table"
)

// The number of bootstrap resamples behind an interval. Fewer than the least
// give a spread that is mostly chance.
const (
	DefaultResamples = 1000
	LeastResamples   = 100
	MostResamples    = 100_000
)

// Options are the settings of a Scorer.
type Options struct {
	// Resamples is 0 for scores without intervals.
	Resamples int
	// Metrics, if there are any, replace the task's.
	Metrics []string
	// Invalid, if set, replaces the task's setting for predictions that are no answers.
	Invalid string
	// Given, if set, computes the metrics that heldout lacks.
	Given *Given
}

// Defaults returns the settings of a board, and of a table unless its author chooses others.
func Defaults() Options { return Options{Resamples: DefaultResamples} }

// Check refuses settings that no Scorer takes.
func (o Options) Check() error {
	if o.Resamples != 0 && (o.Resamples < LeastResamples || o.Resamples > MostResamples) {
		return fmt.Errorf("%d resamples will not do; give 0 for no intervals, or %d to %s",
			o.Resamples, LeastResamples, phrase.Thousands(MostResamples))
	}
	return nil
}

// Scorer scores submissions against one solution. It works out once, on first
// need, whatever they share, and is safe for concurrent use.
type Scorer struct {
	// Task is the solution's, with the metrics that are scored.
	Task     *harness.Task
	Solution *bundle.Solution

	resamples int
	metrics   *metric.Set
	// outside is nil if heldout computes every metric.
	outside *outside
	ctx     context.Context
	parts   map[harness.Part]*scoredPart
}

// scoredPart is what all scores on one part share.
type scoredPart struct {
	subset    func() *subset
	signature func() string
	tracks    func() []track
	// slices holds, for each of the task's slices, the rows with each value.
	slices map[string]func() []*subset
}

// NewScorer returns a scorer for a solution.
func NewScorer(solution *bundle.Solution, options Options) (*Scorer, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	if options.Given != nil {
		if err := options.Given.adopt(solution, options.Metrics); err != nil {
			return nil, err
		}
	}
	s := &Scorer{Task: solution.Task, Solution: solution, resamples: options.Resamples, ctx: context.Background()}
	var err error
	if len(options.Metrics) > 0 || options.Invalid != "" {
		if s.Task, err = s.Task.ScoredBy(options.Metrics, options.Invalid); err != nil {
			return nil, err
		}
		// Submissions are read by the solution's task.
		solution.Task = s.Task
	}
	gold := &metric.Gold{
		Target:         &s.Task.Target,
		Answers:        solution.Gold,
		Columns:        solution.Columns,
		Group:          solution.Group,
		ID:             solution.IDs.At,
		PlainBootstrap: solution.PlainBootstrap,
		Solution:       solution,
		Sentences:      solution.Sentences,
	}
	if s.metrics, err = metric.Bind(s.divideMetrics(), gold); err != nil {
		return nil, err
	}
	s.divide()
	return s, nil
}

// divide sets up the parts of the solution.
func (s *Scorer) divide() {
	grouping := newGrouping(s.Solution)
	s.parts = map[harness.Part]*scoredPart{}
	for _, part := range []harness.Part{harness.Public, harness.Private, harness.All} {
		s.parts[part] = s.newScoredPart(part, grouping)
	}
}

// OfBundle returns a scorer for the development or the test rows of a bundle.
func OfBundle(b *bundle.Bundle, phase harness.Part, options Options) (*Scorer, error) {
	solution, err := b.Solution(phase)
	if err != nil {
		return nil, err
	}
	return NewScorer(solution, options)
}

// OfFile returns a scorer for a solution file that has no task. The options must name the metrics.
func OfFile(src table.Source, bare bundle.BareOptions, options Options) (*Scorer, error) {
	if options.Given != nil {
		return ofFileWithScorer(src, bare, options)
	}
	bare.Metrics, options.Metrics = options.Metrics, nil
	solution, err := bundle.ReadSolution(src, bare)
	if err != nil {
		return nil, err
	}
	return NewScorer(solution, options)
}

func (s *Scorer) newScoredPart(part harness.Part, grouping *grouping) *scoredPart {
	scored := &scoredPart{
		subset:    sync.OnceValue(func() *subset { return grouping.whole(part) }),
		signature: sync.OnceValue(func() string { return s.sign(part) }),
		slices:    map[string]func() []*subset{},
	}
	scored.tracks = sync.OnceValue(func() []track { return s.tracksOf(scored.subset(), grouping) })
	for _, slice := range s.Task.Slices {
		scored.slices[slice] = sync.OnceValue(func() []*subset { return grouping.by(s.Solution.Columns[slice], part) })
	}
	return scored
}

// sign names all that a score depends on but the submission. The digest is of
// the part's own rows, so a public signature tells nothing of private ones.
func (s *Scorer) sign(part harness.Part) string {
	resamples := strconv.Itoa(s.resamples)
	if s.resamples > 0 && !s.Solution.PlainBootstrap && s.parts[part].subset().groups > MostGroups {
		resamples += fmt.Sprintf("|blocks:%d", Blocks)
	}
	return fmt.Sprintf("task:%s|version:%d|data:%s|split:%s|metrics:%s%s|resamples:%s|heldout:%s",
		s.Task.Name, s.Task.Version, s.Solution.Digest(part), part,
		strings.Join(s.Task.Metrics, ","), s.signProgram(), resamples, harness.Version())
}

// Choose returns the part to score on: the one that is wanted or, for "", the private
// rows if there are any. If the wanted part has no rows, it returns one that has, and false.
func (s *Scorer) Choose(wanted harness.Part) (part harness.Part, found bool) {
	available := s.Solution.Splits()
	switch {
	case wanted == "" && slices.Contains(available, harness.Private):
		return harness.Private, true
	case wanted == "":
		return available[0], true
	case slices.Contains(available, wanted):
		return wanted, true
	}
	return available[len(available)-1], false
}

// Warm does now the work that the first Score of a part would do, so that a
// caller can have it done while a submission is being read.
func (s *Scorer) Warm(part harness.Part) {
	s.parts[part].signature()
	rows := s.parts[part].subset()
	if s.resamples > 0 {
		rows.Groups()
	}
}
