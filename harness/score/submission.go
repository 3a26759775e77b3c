package score

import (
	"fmt"
	"slices"

	"heldout/harness"
	"heldout/harness/metric"
	"heldout/harness/phrase"
	"heldout/harness/table"
)

// Submission is one system's predictions in a Scorer's hands. Its scores share
// whatever work they can. It is safe for concurrent use.
type Submission struct {
	scorer      *Scorer
	predictions harness.Predictions
	gauge       *metric.Gauge
	runs        runs
}

// Take takes predictions, one for each row of the solution. After scoring them, check Err.
func (s *Scorer) Take(predictions harness.Predictions) *Submission {
	return &Submission{scorer: s, predictions: predictions, gauge: s.metrics.Gauge(predictions)}
}

// Score scores the submission on a part: Public, Private or All. Where
// the task has tracks, that is the mean of its scores on those.
func (s *Submission) Score(part harness.Part) Score {
	if s.scorer.Task.Tracks != "" {
		return s.meanOverTracks(part)
	}
	return s.scoreOn(part, s.scorer.parts[part].subset())
}

func (s *Submission) scoreOn(part harness.Part, rows *subset) Score {
	groups := rows.groups
	if !s.scorer.Task.HasRows() {
		groups = 0
	}
	return Score{
		Split:     part,
		Dev:       s.scorer.Solution.Stage == harness.Dev,
		Rows:      len(rows.Rows),
		Groups:    groups,
		Metrics:   s.estimates(rows),
		Signature: s.scorer.parts[part].signature(),
	}
}

// By scores the rows of each value of a slice, in order of the values.
func (s *Submission) By(slice string, part harness.Part) ([]SliceScore, error) {
	task := s.scorer.Task
	column := table.Header(task.Slices).Index(slice)
	switch {
	case len(task.Slices) == 0:
		return nil, fmt.Errorf("%s has no slices; list some as slices in its task.toml", task.Name)
	case column < 0:
		return nil, fmt.Errorf("%q is not a slice of %s; use %s", slice, task.Name, phrase.OneOf(task.Slices))
	}
	name := task.Slices[column]
	var scores []SliceScore
	for _, rows := range s.scorer.parts[part].slices[name]() {
		scores = append(scores, SliceScore{name, rows.name, len(rows.Rows), rows.groups, s.estimates(rows)})
	}
	return scores, s.Err()
}

// Detail breaks the score on a part down, as suits the task's kind of answer.
func (s *Submission) Detail(part harness.Part) metric.Detail {
	if !s.scorer.Task.HasGold() || s.scorer.onlyScorerKnowsKind() {
		return metric.Detail{}
	}
	return s.gauge.Detail(s.scorer.parts[part].subset().Rows)
}

// Observations returns the ranking metric's value in each group of a part, always
// in the same order. It is nil unless the score is the plain mean of those.
func (s *Submission) Observations(part harness.Part) *metric.Observations {
	if s.scorer.Task.Tracks != "" {
		return nil
	}
	if task := s.scorer.Task; task.FromScorer(task.Metrics[0]) {
		return nil
	}
	return s.gauge.Observations(s.scorer.parts[part].subset().Sample)
}

func (s *Submission) estimates(rows *subset) map[string]Estimate {
	names := slices.DeleteFunc(slices.Clone(s.scorer.Task.Metrics), s.scorer.Task.FromScorer)
	estimates := make(map[string]Estimate, len(names))
	for i, result := range s.gauge.Measure(rows.Sample, s.scorer.resamples) {
		estimates[names[i]] = newEstimate(result, metric.RangeOf(names[i]))
	}
	if s.scorer.RunsProgram() {
		s.addOutside(estimates, rows)
	}
	return estimates
}
