package audit

import (
	"fmt"
	"strings"
	"testing"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/bundle"
	"heldout/harness/coded"
)

// translations returns 100 rows, from a number on. Change may alter a row's source, note and reference.
func translations(
	task *harness.Task,
	first int,
	change func(row int, source, note, reference *string),
) harness.Dataset {
	const rows = 100
	sources, notes, references := make([]string, rows), make([]string, rows), make([]string, rows)
	for row := range rows {
		sources[row], references[row] = fmt.Sprint("das ist der Satz ", first+row), reference(first+row)
		if change != nil {
			change(row, &sources[row], &notes[row], &references[row])
		}
	}
	columns := coded.OfEach(map[string][]string{"source": sources, "note": notes})
	return harness.Dataset{
		Task:    task,
		IDs:     coded.Blanks(rows),
		Groups:  coded.Of(sources),
		Columns: columns,
		Target:  answer.NewTexts(references),
	}
}

func reference(row int) string { return fmt.Sprint("this is the sentence ", row) }

func TestReferencesThatAreShown(t *testing.T) {
	type change = func(source, note, own *string, row int)
	cases := []struct {
		name string
		// Every so many hidden rows are changed.
		every  int
		change change
		leak   string
	}{
		{"nothing", 1, func(_, _, _ *string, _ int) {}, ""},
		{"a copy by chance", 50, func(_, _, own *string, row int) { *own = reference(row) }, ""},
		{"short answers that train has", 1, func(_, _, own *string, row int) { *own = fmt.Sprint(row) }, ""},
		{"sentences that need no correcting", 2, func(source, _, own *string, _ int) { *source = *own }, ""},
		{"passages with the answer", 1, func(source, _, own *string, _ int) { *source += " " + *own }, ""},
		{"the source is the answer", 1, func(source, _, own *string, _ int) { *source = *own }, "input source"},
		{"a note holds it", 5, func(_, note, own *string, _ int) { *note = "Hint: " + *own + "!" }, "input note"},
		{"in train", 5, func(_, _, own *string, row int) { *own = strings.ToUpper(reference(row)) + "." }, "train"},
		{
			"the other direction",
			5,
			func(source, _, _ *string, row int) { *source = reference(101 + row) },
			"other rows",
		},
	}
	for _, c := range cases {
		task := &harness.Task{
			Inputs: []string{"source", "note"},
			Roles:  harness.Roles{Sources: []string{"source"}},
			Target: answer.Target{Name: "reference", Type: answer.Text},
		}
		hidden := translations(task, 100, func(row int, source, note, own *string) {
			if row%c.every == 0 {
				c.change(source, note, own, row)
			}
		})
		draft := &bundle.Draft{Task: task, Train: translations(task, 0, nil), Test: hidden}
		draft.Dev = harness.Dataset{Task: task}
		draft.Parts = harness.Private.Repeat(hidden.Len())
		got := shownReferences(draft, newBundleRows(draft), task.Target.Kind().(answer.Prose))
		if got.Leak != (c.leak != "") || !strings.Contains(got.Summary, c.leak) {
			t.Errorf("%s: got %+v, want a leak in %q", c.name, got, c.leak)
		}
	}
}
