package tasks

import (
	"fmt"
	"slices"
	"strings"

	"heldout/harness"
	"heldout/harness/coded"
	"heldout/harness/table"
)

// sentenceIDs is the column in which the importer of tagged words hands on a file's own ids of sentences.
const sentenceIDs = "id of the sentence"

// keptIDs returns the ids of each table's rows, which are empty unless they are kept, and names their column
// in the task. In a task of tagged words they may be those of the sentences.
func (l *labelled) keptIDs(files []file, tables []*table.Table) ([]coded.List, error) {
	task := l.Task
	ids := make([]coded.List, len(tables))
	for i, t := range tables {
		ids[i] = coded.Blanks(t.Len())
	}
	if task.Bundle.KeptIDs == "" {
		return ids, nil
	}
	column, err := idColumn(task, tables[0])
	switch {
	case err != nil:
		return nil, err
	case column == "":
		task.Bundle.KeptIDs = ""
		l.notes = append(l.notes, tables[0].Name+" has no ids to keep; "+
			"old prediction files fit by their order, which is kept for a file given with --test or --dev")
		return ids, nil
	case column != sentenceIDs && column != harness.IDColumn:
		task.Bundle.KeptIDs = column
		l.notes = append(l.notes, "kept the ids of the column "+table.Quote(column))
	}
	var problems table.Problems
	// Published files often each count from 0, which does no harm while they stay apart.
	seen := map[harness.PartSet]map[string]bool{}
	for i, t := range tables {
		ids[i] = coded.ListOf(t.Column(column))
		if ids[i].Len() == 0 {
			return nil, table.Errorf(t.Name, 0, "there is no column %s, as %s has; add it, or leave out --keep-ids",
				table.Quote(task.Bundle.KeptIDs), tables[0].Name)
		}
		if seen[files[i].part] == nil {
			seen[files[i].part] = map[string]bool{}
		}
		checkKeptIDs(t, task, column, seen[files[i].part], &problems)
	}
	return ids, problems.Err()
}

// idColumn returns the only column that can hold the ids. Tagged words may do without, and then it is "".
func idColumn(task *harness.Task, t *table.Table) (string, error) {
	ids := t.Column(harness.IDColumn)
	switch {
	case task.Sequence == nil && ids != nil:
		return harness.IDColumn, nil
	case task.Sequence != nil && ids != nil && task.Sequence.Sentence != harness.IDColumn &&
		len(coded.Of(ids).Names) == len(ids):
		return harness.IDColumn, nil
	case task.Sequence != nil:
		return t.Header.FirstOf(sentenceIDs), nil
	}
	meant := slices.DeleteFunc(t.Header.Named(), func(name string) bool {
		folded, cells := table.Fold(name), t.Column(name)
		isID := strings.HasSuffix(folded, "id") || folded == "idx" || folded == "index"
		return !isID || len(coded.Of(cells).Names) < len(cells)
	})
	if len(meant) != 1 {
		return "", table.Errorf(t.Name, 0,
			`it is not clear which of the columns %s holds the ids to keep; call it "id"`, t.Header.Named())
	}
	return meant[0], nil
}

func checkKeptIDs(t *table.Table, task *harness.Task, column string, seen map[string]bool, problems *table.Problems) {
	var sentences []string
	if column == sentenceIDs {
		sentences = t.Column(task.Sequence.Sentence)
	}
	for row, id := range t.Column(column) {
		switch {
		case sentences != nil && row > 0 && sentences[row] == sentences[row-1]:
		case id == "":
			problems.Addf(t.Name, t.Line(row), "the id is empty; give one, or leave out --keep-ids")
		case seen[id]:
			problems.Addf(t.Name, t.Line(row), "id %s stands twice; make the ids differ, or leave out --keep-ids",
				table.Quote(id))
		}
		seen[id] = true
	}
}

// checkKeepsIDs refuses to keep the ids of pairs whose sides are dealt anew, since old predictions would fit wrongly.
func (r Request) checkKeepsIDs(task *harness.Task) error {
	if r.KeepIDs && codeFor(task, "").pairs && r.Test == "" {
		return fmt.Errorf("the pairs of %s change sides when they are split; with --keep-ids, give --test too",
			task.Name)
	}
	return nil
}
