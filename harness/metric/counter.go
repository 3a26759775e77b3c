package metric

import (
	"heldout/harness/answer"
	"heldout/harness/coded"
	"heldout/harness/parallel"
	"heldout/harness/stats"
)

// Gold is what metrics are bound to: the right answers, and what else is known of their rows.
type Gold struct {
	Target  *answer.Target
	Answers answer.Column
	// Columns holds the task's slices and hidden columns, by name.
	Columns map[string]coded.Column
	// Group names each row's group. It is empty where each row is one.
	Group coded.Column
	// ID returns a row's id.
	ID func(row int) string
	// PlainBootstrap has every metric worked out anew in each resample, even one with Slopes.
	PlainBootstrap bool
	// Solution is the whole solution, for a metric that a task brings along and that needs more of it.
	Solution any
	// Sentences names each row's sentence, for a metric of spans.
	Sentences func() (coded.Column, error)

	counters map[string]*Counter
	// foundSpans holds the right spans by whether tags are read strictly. The first metric's are broken down.
	foundSpans map[bool]*goldSpans
	firstSpans *goldSpans
}

// Share returns the counter of a name, and makes it if no other metric has.
func (g *Gold) Share(name string, newCounter func(*Gold) *Counter) *Counter {
	if g.counters == nil {
		g.counters = map[string]*Counter{}
	}
	if g.counters[name] == nil {
		g.counters[name] = newCounter(g)
	}
	return g.counters[name]
}

// Counter turns predictions into statistics that add up. It is safe for concurrent use.
type Counter struct {
	// Prepare, if set, does once for each submission the work that all its scores
	// share. Start then gets its result in place of the predictions.
	Prepare func(predicted answer.Column) answer.Column
	// Start returns the tally of the rows that are scored together. There is at least one.
	Start func(predicted answer.Column, rows []int32) Tally
}

func (c *Counter) prepared(predicted answer.Column) answer.Column {
	if c.Prepare == nil {
		return predicted
	}
	return c.Prepare(predicted)
}

// Tally holds what it takes to add up the statistics of one submission.
type Tally interface {
	// Width returns the number of statistics.
	Width() int
	// Add adds the statistics of rows: one group's, or all that Start was given.
	Add(sums *stats.Sums, rows []int32)
}

// Sizer is the Tally of a mean over something larger than a row, such as a whole text.
type Sizer interface {
	// Size returns how many of those some rows make up.
	Size(rows []int32) float64
}

// Totaller is a Tally that counted all its rows as it started.
type Totaller interface {
	// Totals returns the statistics of all the rows that Start was given. The caller must not change them.
	Totals() []float64
}

// MeanOfRows is the formula of a metric that is the mean of a value of each row.
// The function valuer is called once for each submission.
func MeanOfRows(valuer func(predicted answer.Column) func(row int) float64) Formula {
	prepare := func(predicted answer.Column) answer.Column {
		valueOf := valuer(predicted)
		values := make(answer.Values, predicted.Len())
		for row := range values {
			values[row] = valueOf(row)
		}
		return values
	}
	start := func(values answer.Column, _ []int32) Tally { return meanTally(values.(answer.Values)) }
	return Formula{Counter: &Counter{Prepare: prepare, Start: start}, Value: Ratio}
}

// Ratio is the formula of a tally whose first statistic is a sum and whose second is a count.
func Ratio(_ Tally, totals []float64) float64 { return totals[0] / totals[1] }

// meanTally holds a value for each row.
type meanTally []float64

func (meanTally) Width() int { return 2 }

func (t meanTally) Add(sums *stats.Sums, rows []int32) {
	var sum float64
	for _, row := range rows {
		sum += t[row]
	}
	sums.Add(0, sum)
	sums.Add(1, float64(len(rows)))
}

func totalsOf(tally Tally, rows []int32) []float64 {
	sums := stats.NewSums(tally.Width())
	tally.Add(sums, rows)
	return sums.Totals
}

// grandTotals is totalsOf for all the rows that a tally was started with.
func grandTotals(tally Tally, rows []int32) []float64 {
	if counted, ok := tally.(Totaller); ok {
		return counted.Totals()
	}
	return totalsOf(tally, rows)
}

// SumsOfRows is the counter of a metric whose statistics are worked out row by row, on all cores.
// Each core calls newWorker once for a submission, so a worker can keep its own scratch space.
// A worker adds a row's statistics, of which there are width, to zeros.
func SumsOfRows(width int, newWorker func(predicted answer.Column) func(row int, statistics []float64)) *Counter {
	prepare := func(predicted answer.Column) answer.Column {
		statistics := answer.NewVectors(predicted.Len(), width)
		parallel.Rows(predicted.Len(), func() func(row int) {
			work := newWorker(predicted)
			return func(row int) { work(row, statistics.Row(row)) }
		})
		return statistics
	}
	start := func(statistics answer.Column, _ []int32) Tally { return rowTally{statistics.(answer.Vectors)} }
	return &Counter{Prepare: prepare, Start: start}
}

// rowTally holds the statistics of each row.
type rowTally struct{ statistics answer.Vectors }

func (t rowTally) Width() int { return t.statistics.Width }

func (t rowTally) Add(sums *stats.Sums, rows []int32) {
	for _, row := range rows {
		for statistic, value := range t.statistics.Row(int(row)) {
			sums.Add(statistic, value)
		}
	}
}
