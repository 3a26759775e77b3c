package bundle

import (
	"bufio"
	"encoding/csv"
	"io"
	"slices"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/coded"
	"heldout/harness/table"
)

// ReadUnlabelled reads a file like a bundle's test.csv.
func ReadUnlabelled(src table.Source, task *harness.Task) (harness.Dataset, error) {
	return readRows(src, task, task.Inputs, false)
}

// ReadLabelled reads a file like a bundle's train.csv.
func ReadLabelled(src table.Source, task *harness.Task) (harness.Dataset, error) {
	return readRows(src, task, slices.Concat(task.Inputs, task.Hidden), true)
}

// readRows reads the ids and some columns and, of labelled rows, the groups and the answers too.
func readRows(src table.Source, task *harness.Task, columns []string, labelled bool) (harness.Dataset, error) {
	d := harness.Dataset{Task: task, Columns: map[string]coded.Column{}}
	kept := slices.Clone(columns)
	var headings []string
	if labelled {
		kept = append(kept, harness.GroupColumn)
		headings = task.Target.Headings()
	}
	names := slices.Concat([]string{harness.IDColumn}, kept, headings)
	r, err := table.Open(src, names...)
	if err != nil {
		return d, err
	}
	defer r.Close()

	var problems table.Problems
	ids := coded.NewListBuilder(sizeHint(r))
	builders := make([]*coded.Builder, len(kept))
	for i := range builders {
		builders[i] = coded.NewBuilder(sizeHint(r))
	}
	var gold answer.Reader
	if labelled {
		gold = task.Target.Kind().Gold().NewReader(answer.File{Task: task.Name, Numbers: r.Numbers, Rows: sizeHint(r)})
	}
	err = r.Each(names, &problems, func(batch *table.Batch) error {
		ids.Add(batch.Columns[0])
		for i, builder := range builders {
			builder.Add(batch.Columns[1+i])
		}
		if labelled {
			refuse := func(row int, err error) { problems.Addf(r.Name, batch.Lines[row], "%v", err) }
			answer.AddRows(gold, batch.Columns[1+len(kept):], refuse)
		}
		return nil
	})
	if err != nil {
		return d, err
	}

	d.IDs = ids.List()
	mayBeEmpty := labelled && task.NeedsNoTraining()
	if d.Len() == 0 && !mayBeEmpty {
		return d, table.Errorf(r.Name, r.HeaderLine, noRows)
	}
	for i, name := range columns {
		d.Columns[name] = builders[i].Column
	}
	if labelled {
		d.Groups = builders[len(columns)].Column
		d.Target = gold.Column()
		reviewGold(r.Name, task, d.Target, &problems)
	}
	return d, problems.Err()
}

const noRows = "there are no rows below the header; add some"

// ReadTarget returns the gold answers in a table.
func ReadTarget(t *table.Table, task *harness.Task, problems *table.Problems) answer.Column {
	form := task.Target.Kind().Gold()
	var columns [][]string
	for _, heading := range form.Headings() {
		columns = append(columns, t.Column(heading))
	}
	reader := form.NewReader(answer.File{Task: task.Name, Numbers: t.Numbers, Rows: t.Len()})
	answer.AddRows(reader, columns, func(row int, err error) { problems.Addf(t.Name, t.Line(row), "%v", err) })
	reviewGold(t.Name, task, reader.Column(), problems)
	return reader.Column()
}

func reviewGold(file string, task *harness.Task, gold answer.Column, problems *table.Problems) {
	if err := answer.ReviewGold(&task.Target, gold); err != nil {
		problems.Addf(file, 0, "the column %s: %v", table.Header(task.Target.Headings()), err)
	}
}

// writeUnlabelled writes rows as test.csv has them: id and inputs, nothing else.
func writeUnlabelled(w io.Writer, d harness.Dataset) error {
	return writeCSV(w, d.Len(), columnsOf(d, d.Task.Inputs))
}

// writeLabelled writes rows as train.csv has them.
func writeLabelled(w io.Writer, d harness.Dataset) error {
	columns := columnsOf(d, slices.Concat(d.Task.Inputs, d.Task.Hidden))
	columns = append(columns, answerColumns(d.Task.Target.Kind().Gold(), d.Target)...)
	return writeCSV(w, d.Len(), append(columns, csvColumn{harness.GroupColumn, d.Groups.At}))
}

// WritePredictions writes a submission for some rows.
func WritePredictions(w io.Writer, d harness.Dataset, predictions harness.Predictions) error {
	form := d.Task.Target.Kind().Predictions()[0]
	return writeCSV(w, d.Len(), append(columnsOf(d, nil), answerColumns(form, predictions)...))
}

type csvColumn struct {
	name string
	cell func(row int) string
}

func textColumn(name string, cells []string) csvColumn {
	return csvColumn{name, func(row int) string { return cells[row] }}
}

func usageColumn(parts harness.RowParts) csvColumn {
	return csvColumn{harness.UsageColumn, func(row int) string { return usageOf(parts[row]) }}
}

// columnsOf returns the id and then the named columns.
func columnsOf(d harness.Dataset, names []string) []csvColumn {
	columns := []csvColumn{{harness.IDColumn, d.IDs.At}}
	for _, name := range names {
		columns = append(columns, csvColumn{name, d.Columns[name].At})
	}
	return columns
}

// answerColumns returns a column for each of a form's headings. They share the work of formatting a row.
func answerColumns(form answer.Form, answers answer.Column) []csvColumn {
	var cells []string
	formatted := -1
	var columns []csvColumn
	for i, heading := range form.Headings() {
		columns = append(columns, csvColumn{heading, func(row int) string {
			if row != formatted {
				cells = form.Format(cells[:0], answers, row)
				formatted = row
			}
			return cells[i]
		}})
	}
	return columns
}

func writeCSV(w io.Writer, rows int, columns []csvColumn) error {
	writer := csv.NewWriter(bufio.NewWriterSize(w, 1<<16))
	record := make([]string, len(columns))
	for i, column := range columns {
		record[i] = column.name
	}
	if err := writer.Write(record); err != nil {
		return err
	}
	for row := range rows {
		for i, column := range columns {
			record[i] = column.cell(row)
		}
		if err := writer.Write(record); err != nil {
			return err
		}
	}
	writer.Flush()
	return writer.Error()
}
