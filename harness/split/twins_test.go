package split_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"heldout/harness"
	"heldout/harness/audit"
	"heldout/harness/coded"
	"heldout/harness/split"
	"heldout/harness/split/splittest"
)

func threeWords(number int) string {
	return strings.Join(strings.Fields(splittest.Sentence(number))[:3], " ")
}

func countGroups(r *split.Result) int {
	return len(coded.Join(r.Train.Groups, r.Dev.Groups, r.Test.Groups).Names)
}

func TestRowsWithTheSameInputsStayTogether(t *testing.T) {
	type cells = map[string]string
	const rows = 600
	for _, c := range []struct {
		name   string
		group  []string
		row    func(row int) cells
		groups int
	}{
		{"three words", nil, func(row int) cells { return cells{"t": threeWords(row / 3)} }, 200},
		{"numbers", nil, func(row int) cells {
			return cells{"a": fmt.Sprint(row / 3 * 7919 % 1009), "b": fmt.Sprint(row / 3 % 7)}
		}, 200},
		{"a number written three ways", nil, func(row int) cells {
			return cells{"a": fmt.Sprint(row/3*7919%1009, []string{"", ".0", ".00"}[row%3])}
		}, 200},
		{"a text written three ways", nil, func(row int) cells {
			text := threeWords(row / 3)
			return cells{"t": []string{text, "<p>" + text + "</p>", splittest.FullWidth(text)}[row%3]}
		}, 200},
		{"empty group cells", []string{"g"}, func(row int) cells {
			return cells{"t": threeWords(row / 3), "g": ""}
		}, 200},
		{"a group written three ways", []string{"g"}, func(row int) cells {
			name := fmt.Sprint("P", row/3)
			spellings := []string{name, name + "\u200b", splittest.FullWidth(name)}
			return cells{"t": splittest.Sentence(row), "g": spellings[row%3]}
		}, 200},

		{"five cities", nil, func(row int) cells { return cells{"t": threeWords(row % 5)} }, rows},
		{"nine coins", nil, func(row int) cells {
			coins := cells{}
			for c := range 9 {
				coins[fmt.Sprint(c)] = fmt.Sprint(splittest.Coin(9*row + c + rows))
			}
			return coins
		}, rows},
		{"a stock phrase", nil, func(row int) cells {
			return cells{"t": []string{"thank you", splittest.Sentence(row)}[row%2]}
		}, rows},
	} {
		d := splittest.Build(rows, c.group, func(row int) (cells, int) { return c.row(row), splittest.Coin(row / 3) })
		result := splittest.Deal(t, d, splittest.Pooled(d))
		if got := countGroups(result); got != c.groups {
			t.Errorf("%s: got %d groups, want %d", c.name, got, c.groups)
		}
		if found := audit.Leaks(audit.Draft(&result.Draft)); len(found) > 0 {
			t.Errorf("%s: %v", c.name, found)
		}
	}
}

func TestTwinsInATestFileShareAPart(t *testing.T) {
	for _, group := range [][]string{nil, {"user"}} {
		d := splittest.Build(800, group, func(row int) (map[string]string, int) {
			return map[string]string{"t": threeWords(row), "user": fmt.Sprint(row)}, splittest.Coin(row)
		})
		d.Task.Inputs = []string{"t"}
		texts := d.Columns["t"].Cells()
		for row := 400; row < 800; row++ {
			texts[row] = threeWords(400 + row%100)
		}
		d.Columns["t"] = coded.Of(texts)
		plan := splittest.Pooled(d)
		copy(plan.Given[400:], harness.Test.Repeat(400))
		result := splittest.Deal(t, d, plan)
		for text, parts := range splittest.PartsOf(result, "t") {
			if !slices.Contains([]string{"Train", "Public", "Private"}, parts) {
				t.Fatalf("with group %v, %q is in %s", group, text, parts)
			}
		}
		if !slices.Equal(result.Test.Columns["t"].Cells(), d.Columns["t"].Cells()[400:]) {
			t.Error("the test file lost its order")
		}
	}
}

func TestOneChanceTwinInTwoPublishedFilesIsNoLeak(t *testing.T) {
	d := splittest.Build(600, nil, func(row int) (map[string]string, int) {
		return map[string]string{"t": splittest.Sentence(row % 599)}, splittest.Coin(row)
	})
	plan := splittest.Pooled(d)
	copy(plan.Given[400:], harness.Test.Repeat(200))
	if found := audit.Leaks(audit.Draft(&splittest.Deal(t, d, plan).Draft)); len(found) > 0 {
		t.Error(found)
	}
}
