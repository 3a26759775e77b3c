package metric

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"

	"heldout/harness/answer"
	"heldout/harness/coded"
)

// readAnswers takes a cell or a list of cells for each row. What is no label becomes an invalid answer.
func readAnswers(target *answer.Target, rows []any) answer.Column {
	reader := target.Kind().Gold().NewReader(answer.File{})
	for row, cells := range rows {
		if reader.Add(strings.Fields(strings.Trim(fmt.Sprint(cells), "[]"))) != nil {
			reader.Column().(answer.Values)[row] = answer.Invalid(target.Kind().(answer.Classes))
		}
	}
	return reader.Column()
}

// The expected values come from testdata/options.py.
func TestMetricsWithOptionsEqualScikitLearnAndTrecEval(t *testing.T) {
	var cases []struct {
		Target          answer.Target
		Gold, Predicted []any
		Groups          []string
		Expected        map[string]float64
	}
	data, err := os.ReadFile("testdata/options.json")
	if err == nil {
		err = json.Unmarshal(data, &cases)
	}
	if err != nil || len(cases) == 0 {
		t.Fatal("no cases: ", err)
	}
	for i, c := range cases {
		gold := &Gold{
			Target:  &c.Target,
			Answers: readAnswers(&c.Target, c.Gold),
			Group:   coded.Of(c.Groups),
			ID:      strconv.Itoa,
		}
		sample := Sample{Rows: coded.RowNumbers(len(c.Gold))}
		for name, want := range c.Expected {
			got, err := Measure(name, gold, readAnswers(&c.Target, c.Predicted), sample, 0)
			if err != nil || !scalar.EqualWithinAbs(got.Value, want, 1e-9) {
				t.Errorf("case %d: %s = %v, %v; want %v", i, name, got.Value, err, want)
			}
		}
	}
}

func TestBadOptionsAreRefusedWithTheRemedy(t *testing.T) {
	labels := &answer.Target{Type: answer.Category, Labels: []string{"irony", "plain"}}
	numbers := &answer.Target{Type: answer.Number}
	for _, c := range []struct {
		name   string
		target *answer.Target
		want   string
	}{
		{"f1", labels, "as in f1:label=plain"},
		{"f1:lable=irony", labels, `f1 has no option "lable"; use label`},
		{"f1:label=sarcasm", labels, `"sarcasm" is not a label; use irony or plain`},
		{"f1:irony", labels, "gives no value for irony"},
		{"f1:label=irony:label=plain", labels, "gives label twice"},
		{"macro-f1:labels=irony+irony", labels, "named twice"},
		{"ndcg:k=0", numbers, "a whole number of 1 or more"},
		{"ndcg", numbers, "name the column of queries"},
	} {
		_, err := Bind([]string{c.name}, &Gold{Target: c.target, Answers: answer.Values{0, 1}})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

func TestOneSpellingOfOptions(t *testing.T) {
	if got := Spell([]string{"Macro_F1: Labels = a:b+C"})[0]; got != "macro-f1:labels=a:b+C" {
		t.Errorf("got %q", got)
	}
}
