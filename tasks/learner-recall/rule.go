package recall

import (
	"fmt"
	"slices"
	"strings"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/phrase"
	"heldout/harness/table"
)

// CheckPredictions implements bundle.Rule. It refuses a file that switches a
// function word, or more of a reading's words than the budget.
func (r *Recall) CheckPredictions(file string, rows harness.Dataset, predictions harness.Predictions) error {
	readings, err := Readings(rows, nil)
	if err != nil {
		return err
	}
	switches := predictions.(answer.Values)
	var problems table.Problems
	checkFunctionWords(file, rows, readings, switches, &problems)
	for _, reading := range readings {
		words := map[int]bool{}
		for _, mention := range reading.switched(switches) {
			words[mention.Word] = true
		}
		if len(words) > r.Budget {
			problems.Addf(file, 0, "reading %s switches %s, and the budget is %d; set %s to 0 for %d of them",
				rows.Columns[ReadingColumn].At(reading.Start), phrase.Count(len(words), "distinct content word"),
				r.Budget, rows.Task.Target.Name, len(words)-r.Budget)
		}
	}
	return problems.Err()
}

func checkFunctionWords(
	file string,
	rows harness.Dataset,
	readings []Reading,
	switches answer.Values,
	problems *table.Problems,
) {
	const shown = 3
	barred := slices.Clone(switches)
	for _, reading := range readings {
		for _, row := range reading.Rows {
			barred[row] = 0
		}
	}
	var examples []string
	count := 0
	for row, value := range barred {
		if value == 0 {
			continue
		}
		count++
		if count <= shown {
			word := rows.Columns[WordColumn].At(row)
			id := rows.IDs.At(row)
			examples = append(examples, fmt.Sprintf("%s at id %s", table.Quote(word), table.Quote(id)))
		}
	}
	if count > shown {
		examples = append(examples, "…")
	}
	if count > 0 {
		problems.Addf(file, 0, "the file switches %s (%s), and none may be; set %s to 0 wherever %s is 0",
			phrase.Count(count, "function word"), strings.Join(examples, ", "), rows.Task.Target.Name, ContentColumn)
	}
}
