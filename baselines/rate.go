package baselines

import (
	"context"
	"fmt"
	"slices"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/coded"
	"heldout/harness/report"
	"heldout/harness/table"
)

// Rate has the judge answer each task for the rows of some files, which need no
// labels and no bundle. It returns all the rows, with a column named after each task.
func Rate(ctx context.Context, files []table.Source, tasks []*harness.Task, options Options) (report.Table, error) {
	var needed, added []string
	judges := make([]harness.Predictor, len(tasks))
	for i, task := range tasks {
		if slices.Contains(added, task.Name) {
			return report.Table{}, fmt.Errorf("two tasks are named %s; give each once", task.Name)
		}
		needed = append(needed, task.Texts()...)
		added = append(added, task.Name)
		own := options
		own.Progress = func(step string, done, total int) { options.Progress(step+" "+task.Name, done, total) }
		judge, err := Build(judgeName, task, own)
		if err != nil {
			return report.Table{}, err
		}
		judges[i] = judge
	}
	slices.Sort(needed)
	rows, places, err := concatenate(files, slices.Compact(needed), added)
	if err != nil {
		return report.Table{}, err
	}
	rated := report.Table{Header: slices.Concat(rows.Header, added), Rows: make([][]report.Cell, rows.Len())}
	for _, name := range rows.Header {
		for row, cell := range rows.Column(name) {
			rated.Rows[row] = append(rated.Rows[row], report.Text(cell))
		}
	}
	data := harness.Dataset{IDs: coded.ListOf(places), Columns: map[string]coded.Column{}}
	for i, task := range tasks {
		data.Task = task
		for _, name := range task.Texts() {
			data.Columns[name] = coded.Of(rows.Column(name)).Rename(report.Undefused)
		}
		answers, err := judges[i].Predict(ctx, data)
		if err != nil {
			return report.Table{}, err
		}
		kind := task.Target.Kind().(answer.Single)
		for row, value := range answers.(answer.Values) {
			cell := report.Number(value, 0)
			if !hasNumbers(task) {
				cell = report.Text(kind.Text(value))
			}
			rated.Rows[row] = append(rated.Rows[row], cell)
		}
	}
	return rated, nil
}

// concatenate puts files one below another. A column that a file lacks is empty in its rows.
// It also returns the file and line of each row.
func concatenate(files []table.Source, needed, added []string) (all *table.Table, places []string, err error) {
	var header table.Header
	parts := make([]*table.Table, len(files))
	for i, file := range files {
		parts[i], err = table.Load(file, needed...)
		if err != nil {
			return nil, nil, err
		}
		for _, name := range parts[i].Header {
			if table.Header(added).Has(name) {
				return nil, nil, table.Errorf(file.Name, 0, "it already has a column %s; "+
					"rename it to keep it beside the new one", table.Quote(name))
			}
			if !header.Has(name) {
				header = append(header, name)
			}
		}
	}
	all = table.New("", header...)
	cells := make([]string, len(header))
	var problems table.Problems
	for _, part := range parts {
		columns := make([][]string, len(header))
		for i, name := range header {
			columns[i] = part.Column(name)
			if columns[i] == nil {
				columns[i] = make([]string, part.Len())
			}
		}
		for row := range part.Len() {
			for i, column := range columns {
				cells[i] = column[row]
			}
			if !slices.ContainsFunc(needed, func(name string) bool { return part.Column(name)[row] != "" }) {
				problems.Addf(part.Name, part.Line(row), "the row has no text to rate; remove it")
			}
			all.Append(part.Line(row), cells...)
			places = append(places, fmt.Sprintf("%s:%d", part.Name, part.Line(row)))
		}
	}
	return all, places, problems.Err()
}
