package study

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"heldout/harness"
	"heldout/harness/coded"
	"heldout/harness/phrase"
	"heldout/harness/table"
)

// observations is the columns of a user's file that a statistic reads.
type observations struct {
	*table.Table
	problems table.Problems
	// picked is nil while all rows are. A bad cell in any other row is no problem.
	picked []bool
}

func (o *observations) counts(row int) bool { return o.picked == nil || o.picked[row] }

// observe loads the named columns. An empty name is a column not asked for.
func observe(src table.Source, columns ...string) (*observations, error) {
	columns = slices.Compact(slices.Sorted(slices.Values(columns)))
	columns = slices.DeleteFunc(columns, func(name string) bool { return name == "" })
	r, err := table.Open(src, columns...)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	t, err := r.Load(columns...)
	return &observations{Table: t}, err
}

// missing knows how R, pandas, databases and spreadsheets write that there is no number.
func missing(cell string) bool {
	words := []string{"", "NA", "N/A", "#N/A", "NaN", "null"}
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(cell, word) })
}

// numbers reads a column, with NaN for a missing value.
func (o *observations) numbers(column string) []float64 {
	values := make([]float64, o.Len())
	for row, cell := range o.Column(column) {
		if missing(cell) || !o.counts(row) {
			values[row] = math.NaN()
			continue
		}
		value, err := o.Number(cell)
		if err != nil {
			o.problems.Addf(o.Name, o.Line(row), "in %s, %v", column, err)
		}
		values[row] = value
	}
	return values
}

// means returns each row's mean over columns. It divides once, since adding up
// thirds would part ratings that are equal.
func (o *observations) means(columns []string) []float64 {
	sums, counts := make([]float64, o.Len()), make([]float64, o.Len())
	for _, column := range columns {
		for row, value := range o.numbers(column) {
			if !math.IsNaN(value) {
				sums[row] += value
				counts[row]++
			}
		}
	}
	for row := range sums {
		sums[row] /= counts[row]
	}
	return sums
}

// names reads a column that sorts rows into kinds. With no column, all rows are one kind.
func (o *observations) names(column string) coded.Column {
	if column == "" {
		return coded.Column{Codes: make([]int32, o.Len()), Names: []string{"all"}}
	}
	cells := o.Column(column)
	for row, cell := range cells {
		cells[row] = norm.NFC.String(cell)
		if cell == "" && o.counts(row) {
			o.problems.Addf(o.Name, o.Line(row), "the cell for %s is empty; fill it in, or remove the row", column)
		}
	}
	names := coded.Of(cells)
	o.refuseLookalikes(column, names)
	return names
}

// refuseLookalikes reports names that differ only in form. Plain may be a slip
// for plain, but Aa is none for AA: only the user knows.
func (o *observations) refuseLookalikes(column string, names coded.Column) {
	firstRow := map[string]int{}
	// Codes count up in order of first appearance, so a lower one is a name that has been seen.
	seen := int32(0)
	for row, code := range names.Codes {
		if code < seen {
			continue
		}
		seen++
		name := names.At(row)
		key := norm.NFKC.String(name)
		key = table.Fold(strings.TrimSuffix(strings.TrimSuffix(key, ".0"), "."))
		if other, alike := firstRow[key]; alike {
			o.problems.Addf(o.Name, o.Line(row),
				"in %s, %s is much like %s on line %d; spell them alike, or further apart if they differ",
				column, table.Quote(name), table.Quote(names.At(other)), o.Line(other))
		}
		firstRow[key] = row
	}
}

// where returns the rows that a filter picks, which alone count from then on.
func (o *observations) where(filter harness.Filter) ([]int32, error) {
	rows := harness.Dataset{IDs: coded.Blanks(o.Len()), Columns: map[string]coded.Column{}}
	for column := range filter {
		rows.Columns[column] = coded.Of(o.Column(column))
	}
	picked, err := filter.Match(rows)
	if err != nil {
		return nil, table.Errorf(o.Name, 0, "%v", err)
	}
	o.picked = picked
	return slices.DeleteFunc(coded.RowNumbers(o.Len()), func(row int32) bool { return !picked[row] }), nil
}

// present returns those of the rows that have a value in every column.
func present(rows []int32, columns ...[]float64) []int32 {
	return slices.DeleteFunc(slices.Clone(rows), func(row int32) bool {
		return slices.ContainsFunc(columns, func(values []float64) bool { return math.IsNaN(values[row]) })
	})
}

// pick returns the values in some rows.
func pick(values []float64, rows []int32) []float64 {
	picked := make([]float64, len(rows))
	for i, row := range rows {
		picked[i] = values[row]
	}
	return picked
}

// leftOut returns a note on the rows that a statistic did without, if there are any.
func leftOut(rows int, lacking string) []string {
	if rows == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Left out: %s %s.", phrase.Count(rows, "row"), lacking)}
}
