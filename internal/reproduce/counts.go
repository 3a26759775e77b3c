package reproduce

import (
	"cmp"
	"maps"
	"slices"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/coded"
	"heldout/harness/phrase"
	"heldout/harness/report"
	"heldout/harness/table"
	"heldout/tasks"
)

// allRows names the row or the column that takes all values of a slice together.
const allRows = "all"

// counts counts the rows of the whole data, hidden or not, by their label or another column.
func (j *job) counts(l *layout, d *source) (draft, error) {
	if d.Task == "" {
		return draft{}, l.at.key(
			"data",
		).errorf("counts are of a task's rows; give the data %q a task and its files",
			d.Name)
	}
	data, err := tasks.ReadWhole(j.ctx, d.request)
	if err != nil {
		return draft{}, d.at.blame(err)
	}
	target := data.Task.Target
	labels := make([]string, data.Len())
	form := target.Kind().Gold()
	for row := range labels {
		labels[row] = answer.Describe(form, data.Target, row)
	}
	data.Columns[target.Name] = coded.Of(labels)
	data, err = filterOf(l.Where).Apply(data)
	if err != nil {
		return draft{}, l.at.key("where").blame(err)
	}

	everyRow := coded.RowNumbers(data.Len())
	counted, err := columnOf(data, cmp.Or(l.Of, target.Name), l.at.key("of"))
	if err != nil {
		return draft{}, err
	}
	if len(counted.Names) > mostCounted {
		return draft{}, l.at.key(
			"of",
		).errorf("there are %s different values to count, and a table holds %d; name another column in of",
			phrase.Thousands(len(counted.Names)), mostCounted)
	}
	t := report.Table{
		Caption: "Rows of " + data.Task.Name,
		Header:  []string{cmp.Or(slices.Concat(l.By, []string{"Rows"})...)},
	}
	var codes []int32
	for name, rows := range counted.Partition(everyRow) {
		t.Header = append(t.Header, name)
		codes = append(codes, counted.Codes[rows[0]])
	}
	t.Header = append(t.Header, "total")
	add := func(name string, rows []int32) {
		counts := make([]int, len(counted.Names))
		cells := report.Texts(name)
		for _, row := range rows {
			counts[counted.Codes[row]]++
		}
		for _, code := range codes {
			cells = append(cells, report.Int(counts[code]))
		}
		t.Add(append(cells, report.Int(len(rows)))...)
	}
	for _, by := range l.By {
		slice, err := columnOf(data, by, l.at.key("by"))
		if err != nil {
			return draft{}, err
		}
		for name, rows := range slice.Partition(everyRow) {
			add(name, rows)
		}
		t.Rules = []int{len(t.Rows)}
	}
	add(allRows, everyRow)
	return draft{Table: t}, nil
}

// mostCounted is the most columns of counts that a page can hold.
const mostCounted = 50

func columnOf(data harness.Dataset, name string, at *place) (coded.Column, error) {
	header := table.Header(slices.Sorted(maps.Keys(data.Columns)))
	i := header.Index(name)
	if i < 0 {
		return coded.Column{}, at.errorf("the rows of %s have no column %q; use %s",
			data.Task.Name, name, phrase.OneOf(header))
	}
	return data.Columns[header[i]], nil
}
