package tasks

import (
	"slices"

	"heldout/harness"
	"heldout/harness/bundle"
	"heldout/harness/coded"
	"heldout/harness/table"
)

// addInputsOf adds the inputs of the bundle to follow, where the files have them and this task does not.
// A task on abstracts can then find its rows in one on titles. The columns are written nowhere.
func (l *labelled) addInputsOf(like *bundle.Bundle, files []file) error {
	// Only a plain file has a row for each row of its task.
	_, isBuiltin := builtins[l.Task.Name]
	if like == nil || isBuiltin || l.Task.Sequence != nil || harness.SectionsOf[Importing](l.Task) != nil {
		return nil
	}
	ours := table.Header(l.Task.Columns())
	lacking := slices.DeleteFunc(slices.Clone(like.Task.Inputs), func(name string) bool { return ours.Has(name) })
	if len(lacking) == 0 {
		return nil
	}
	columns := map[string][]string{}
	for _, f := range files {
		t, err := readPlain(f.src, l.Task)
		if err != nil {
			return err
		}
		for _, name := range lacking {
			columns[name] = append(columns[name], t.Column(name)...)
		}
	}
	for name, cells := range columns {
		if len(cells) == l.Len() {
			l.Columns[name] = coded.Of(cells)
		}
	}
	return nil
}
