package metric

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"heldout/harness/answer"
	"heldout/harness/overlap"
	"heldout/harness/stats"
)

// Set is some metrics, bound to the gold answers. It is safe for concurrent use.
type Set struct {
	gold     *Gold
	metrics  []Metric
	formulas []Formula
	// plain is Gold.PlainBootstrap.
	plain bool
	// users holds the metrics that take all rows together, and means the others, by their column.
	users usersOf
	means map[string]mean
	// chrF finds the worst segments, where the answers are texts.
	chrF *Counter
}

// usersOf holds, for each counter, the metrics that read it.
type usersOf map[*Counter][]int

// Bind binds the named metrics to the gold answers.
func Bind(names []string, gold *Gold) (*Set, error) {
	set := &Set{gold: gold, plain: gold.PlainBootstrap, users: usersOf{}, means: map[string]mean{}}
	for i, name := range names {
		m, options, err := For(name, gold.Target)
		if err != nil {
			return nil, err
		}
		formula, err := m.Bind(gold, options)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		users, err := set.usersFor(options, gold)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		set.metrics = append(set.metrics, m)
		set.formulas = append(set.formulas, formula)
		users[formula.Counter] = append(users[formula.Counter], i)
	}
	if kind, isProse := gold.Target.Kind().(answer.Prose); isProse && gold.Answers != nil {
		set.chrF = gold.Share(chrFName, func(*Gold) *Counter {
			return newTextCounter(kind.Texts(gold.Answers), overlap.ChrF())
		})
	}
	return set, nil
}

// Metrics returns the metrics in the order of their names.
func (s *Set) Metrics() []Metric { return s.metrics }

// Gauge measures one submission by a Set, on any of its rows. It is safe for concurrent use.
type Gauge struct {
	set       *Set
	predicted answer.Column
	prepared  map[*Counter]func() answer.Column
}

// Gauge takes a prediction for each gold answer.
func (s *Set) Gauge(predicted answer.Column) *Gauge {
	g := &Gauge{set: s, predicted: predicted, prepared: map[*Counter]func() answer.Column{}}
	prepareOnce := func(counter *Counter) {
		g.prepared[counter] = sync.OnceValue(func() answer.Column { return counter.prepared(predicted) })
	}
	for _, formula := range s.formulas {
		prepareOnce(formula.Counter)
	}
	if s.chrF != nil {
		prepareOnce(s.chrF)
	}
	return g
}

// Sample is the rows that are scored together.
type Sample struct {
	Rows []int32
	// Groups returns the same rows by group. Only intervals call it.
	Groups func() *Groups
}

// Result is a metric's value and its 95% interval. NaN stands for a number that
// is undefined or was not asked for.
type Result struct {
	Value, Low, High float64
	// Reason says why the value or the interval is undefined.
	Reason   string
	Evidence stats.Evidence
}

func withoutInterval(value float64, reason string) Result {
	return Result{
		Value:    value,
		Low:      math.NaN(),
		High:     math.NaN(),
		Reason:   reason,
		Evidence: stats.Evidence{Value: value},
	}
}

// Measure returns a result for each metric, with an interval unless resamples is 0.
func (g *Gauge) Measure(sample Sample, resamples int) []Result {
	results := make([]Result, len(g.set.metrics))
	if len(sample.Rows) == 0 {
		for i := range results {
			results[i] = withoutInterval(math.NaN(), "there are no rows")
		}
		return results
	}
	g.measure(results, g.set.users, sample, resamples)
	g.measureMeans(results, sample, resamples)
	return results
}

// measure fills in the results of some metrics.
func (g *Gauge) measure(results []Result, metrics usersOf, sample Sample, resamples int) {
	for counter, users := range metrics {
		tally := counter.Start(g.prepared[counter](), sample.Rows)
		totals := grandTotals(tally, sample.Rows)
		var defined []int
		for _, i := range users {
			results[i] = withoutInterval(g.value(i, tally, totals), "")
			if math.IsNaN(results[i].Value) {
				results[i].Reason = g.whyUndefined(i, sample.Rows)
			} else {
				defined = append(defined, i)
			}
		}
		if resamples > 0 && len(defined) > 0 {
			g.addIntervals(results, defined, tally, totals, sample.Groups(), resamples)
		}
	}
}

// Measure scores one submission by one metric. For several of either, Bind once and use a Gauge.
func Measure(name string, gold *Gold, predicted answer.Column, sample Sample, resamples int) (Result, error) {
	set, err := Bind([]string{name}, gold)
	if err != nil {
		return Result{}, err
	}
	return set.Gauge(predicted).Measure(sample, resamples)[0], nil
}

// largest keeps the squares of a score, which its tests need, finite.
const largest = 1e140

const tooLarge = "the values are too large to compute with"

func (g *Gauge) value(metric int, tally Tally, totals []float64) float64 {
	if value := g.set.formulas[metric].Value(tally, totals); math.Abs(value) < largest {
		return value
	}
	return math.NaN()
}

func (g *Gauge) whyUndefined(metric int, rows []int32) string {
	if why := g.set.formulas[metric].WhyUndefined; why != nil {
		return why(g.predicted, rows)
	}
	return tooLarge
}

// addIntervals completes the results of some metrics that share a tally.
func (g *Gauge) addIntervals(
	results []Result,
	metrics []int,
	tally Tally,
	totals []float64,
	groups *Groups,
	resamples int,
) {
	if groups.design.DF == 0 {
		for _, i := range metrics {
			results[i].Reason = "an interval needs at least 2 groups, and there is 1"
		}
		return
	}
	resampled := g.resample(metrics, tally, totals, groups, resamples)
	design := groups.designFor(tally)
	for _, i := range metrics {
		result, bounds := &results[i], g.set.metrics[i].Range
		bounds.fillUndefined(resampled[i], result.Value)
		result.Low, result.High = design.IntervalWithin(result.Value, resampled[i], bounds.Least, bounds.Most)
		result.Evidence = design.Evidence(result.Value, resampled[i])
	}
}

// Observations are the independent values of which a score is the mean.
type Observations struct {
	// Of names a value, as in "each text's score".
	Of     string
	Values []float64
}

// Observations returns the first metric's value in each group. It is nil unless
// the metric is a mean to which each group adds exactly one value.
func (g *Gauge) Observations(sample Sample) *Observations {
	of := g.set.metrics[0].Observation
	if of == "" || !slices.Contains(g.set.users[g.set.formulas[0].Counter], 0) {
		return nil
	}
	counter := g.set.formulas[0].Counter
	tally := counter.Start(g.prepared[counter](), sample.Rows)
	sizer := tally.(Sizer)
	groups := sample.Groups()
	values := make([]float64, groups.Len())
	for group := range values {
		rows := groups.Rows(group)
		if sizer.Size(rows) != 1 {
			return nil
		}
		values[group] = g.value(0, tally, totalsOf(tally, rows))
	}
	return &Observations{of, values}
}
