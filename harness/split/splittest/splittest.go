// Package splittest makes rows for the tests of the split and of the audit.
package splittest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/coded"
	"heldout/harness/split"
)

// Build returns rows with the inputs that cells gives, and two labels.
func Build(rows int, group []string, cells func(row int) (columns map[string]string, label int)) harness.Dataset {
	task := &harness.Task{
		Name: "demo", Group: group, Split: harness.Shares{Hide: 0.2, Public: 0.3},
		Target: answer.Target{Name: "y", Type: answer.Category, Labels: []string{"no", "yes"}},
	}
	labels := make(answer.Values, rows)
	inputs := map[string][]string{}
	for row := range rows {
		columns, label := cells(row)
		for name, cell := range columns {
			inputs[name] = append(inputs[name], cell)
		}
		labels[row] = float64(label)
	}
	task.Inputs = slices.Sorted(maps.Keys(inputs))
	return harness.Dataset{Task: task, Target: labels, IDs: coded.Blanks(rows), Columns: coded.OfEach(inputs)}
}

// Sentence returns ten words that depend on nothing but the number.
func Sentence(number int) string {
	r := rand.New(rand.NewPCG(uint64(number), 1))
	words := make([]string, 10)
	for i := range words {
		words[i] = fmt.Sprint("w", r.IntN(5000))
	}
	return strings.Join(words, " ")
}

// Coin returns 0 or 1, by the row alone.
func Coin(row int) int { return rand.New(rand.NewPCG(uint64(row), 2)).IntN(2) }

// Pooled returns the plan of a split with no published file.
func Pooled(d harness.Dataset) split.Plan {
	return split.Plan{Seed: "1", Given: slices.Repeat(harness.RowParts{split.Pool}, d.Len())}
}

// Deal splits rows, or ends the test.
func Deal(t interface{ Fatal(...any) }, d harness.Dataset, plan split.Plan) *split.Result {
	result, err := split.Deal(d, plan)
	if err != nil {
		t.Fatal(err)
	}
	result.NumberRows()
	return result
}

// PartsOf returns the parts in which each value of a column stands.
func PartsOf(r *split.Result, column string) map[string]string {
	parts := map[string]string{}
	note := func(d harness.Dataset, part func(row int) string) {
		for row, value := range d.Columns[column].All() {
			if !strings.Contains(parts[value], part(row)) {
				parts[value] += part(row)
			}
		}
	}
	note(r.Train, func(int) string { return "Train" })
	note(r.Dev, func(int) string { return "Dev" })
	names := map[harness.Part]string{harness.Public: "Public", harness.Private: "Private"}
	note(r.Test, func(row int) string { return names[r.Parts.At(row)] })
	return parts
}

// FullWidth writes ASCII in the letters that East Asian keyboards type.
func FullWidth(ascii string) string {
	return strings.Map(func(c rune) rune {
		if c == ' ' {
			return '\u3000'
		}
		return c + '！' - '!'
	}, ascii)
}
