package audit_test

import (
	"fmt"
	"strings"
	"testing"

	"heldout/harness"
	"heldout/harness/audit"
	"heldout/harness/coded"
	"heldout/harness/split/splittest"
)

func TestAudit(t *testing.T) {
	type cells = map[string]string
	const rows = 600
	for _, c := range []struct {
		name string
		row  func(row int) (cells, int)
		// published makes the last third a test file.
		published bool
		group     []string
		want      string
	}{
		{name: "unrelated texts", row: func(row int) (cells, int) {
			return cells{"t": splittest.Sentence(row)}, splittest.Coin(row)
		}},
		{name: "a few chance repeats", row: func(row int) (cells, int) {
			return cells{"t": splittest.Sentence(row % 590)}, splittest.Coin(row)
		}},
		{name: "short texts", row: func(row int) (cells, int) {
			return cells{"t": fmt.Sprint("thank you ", row%50)}, splittest.Coin(row)
		}},
		{name: "dates", row: func(row int) (cells, int) {
			return cells{"t": fmt.Sprintf("2020-01-%02d 10:00:00", row%28)}, splittest.Coin(row)
		}},
		{name: "one instruction for all", row: func(row int) (cells, int) {
			return cells{"t": splittest.Sentence(row), "task": splittest.Sentence(-1)}, splittest.Coin(row)
		}},
		{name: "one template for all", row: func(row int) (cells, int) {
			return cells{"t": fmt.Sprint(splittest.Sentence(-1), " number ", row)}, splittest.Coin(row)
		}},
		{name: "an input that only helps", row: func(row int) (cells, int) {
			inputs := cells{"k": fmt.Sprint(splittest.Coin(row) | splittest.Coin(-row)&splittest.Coin(row+rows))}
			return inputs, splittest.Coin(row)
		}},
		{name: "eight essay prompts", row: func(row int) (cells, int) {
			return cells{"t": splittest.Sentence(row), "prompt": splittest.Sentence(-1 - row%8)}, splittest.Coin(row)
		}},
		{name: "long names of categories", row: func(row int) (cells, int) {
			names := []string{"Sports and Outdoor Gear", "Home and Kitchen Goods", "Toys and Board Games"}
			return cells{"t": splittest.Sentence(row), "category": names[row%3]}, splittest.Coin(row)
		}},
		{name: "five Chinese cities", row: func(row int) (cells, int) {
			cities := []string{"呼和浩特市", "乌鲁木齐市", "石家庄市", "哈尔滨市", "齐齐哈尔市"}
			return cells{"t": splittest.Sentence(row), "city": cities[row%5]}, splittest.Coin(row)
		}},
		{name: "grouped repeats", group: []string{"t"}, row: func(row int) (cells, int) {
			return cells{"t": splittest.Sentence(row / 3)}, splittest.Coin(row)
		}},
		{name: "a shuffled published file", published: true, row: func(row int) (cells, int) {
			return cells{"t": splittest.Sentence(row)}, splittest.Coin(row)
		}},

		{name: "repeats", want: "texts", row: func(row int) (cells, int) {
			return cells{"t": splittest.Sentence(row / 3), "u": splittest.Sentence(-row)}, splittest.Coin(row)
		}},
		{name: "repeats without spaces", want: "texts", row: func(row int) (cells, int) {
			inputs := cells{"t": "这是第" + string(rune(0x4e00+row/3)) + "句话的内容", "u": splittest.Sentence(row)}
			return inputs, splittest.Coin(row)
		}},
		{name: "repeats in another column", want: "texts", row: func(row int) (cells, int) {
			return cells{"a": splittest.Sentence(row), "b": splittest.Sentence(row + 1)}, splittest.Coin(row)
		}},
		{name: "near copies", want: "texts", row: func(row int) (cells, int) {
			words := strings.Fields(splittest.Sentence(row / 3))
			words[4] = fmt.Sprint("new", row)
			return cells{"t": strings.Join(words, " ")}, splittest.Coin(row)
		}},
		{name: "an input with few values", want: "inputs", row: func(row int) (cells, int) {
			return cells{"k": []string{"a", "b", "c", "d"}[2*splittest.Coin(row)+row%2]}, splittest.Coin(row)
		}},
		{name: "ids in the order of the labels", want: "inputs", row: func(row int) (cells, int) {
			return cells{"n": fmt.Sprint("row", row)}, 2 * row / rows
		}},
		{name: "ids that spell the label", want: "inputs", row: func(row int) (cells, int) {
			return cells{"n": fmt.Sprint(row, []string{"_neg", "_pos"}[splittest.Coin(row)])}, splittest.Coin(row)
		}},
		{name: "a sorted test file", want: "order", published: true, row: func(row int) (cells, int) {
			return cells{"t": splittest.Sentence(row)}, row / 100 % 2
		}},
		{name: "labels in turn", want: "order", published: true, row: func(row int) (cells, int) {
			return cells{"t": splittest.Sentence(row)}, row % 2
		}},
		{name: "a source in both files", want: "groups", published: true, group: []string{"k"},
			row: func(row int) (cells, int) {
				return cells{"k": fmt.Sprint("k", row%599)}, splittest.Coin(row)
			}},
	} {
		d := splittest.Build(rows, c.group, c.row)
		plan := splittest.Pooled(d)
		if c.published {
			copy(plan.Given[2*rows/3:], harness.Test.Repeat(rows))
		}
		var got []string
		for _, leak := range audit.Leaks(audit.Draft(&splittest.Deal(t, d, plan).Draft)) {
			got = append(got, leak.Check)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: leaks %q, want %q", c.name, got, c.want)
		}
	}
}

func TestRetweetsOfATaggedSentenceStayWithIt(t *testing.T) {
	var words, sentences []string
	for i := range 300 {
		for _, word := range strings.Fields(strings.Repeat("RT ", i%2) + splittest.Sentence(i/2)) {
			words = append(words, word)
			sentences = append(sentences, fmt.Sprint(i))
		}
	}
	d := splittest.Build(len(words), []string{"s"}, func(row int) (map[string]string, int) {
		return map[string]string{"s": sentences[row], "w": words[row]}, splittest.Coin(row)
	})
	d.Task.Sequence = &harness.Sequence{Sentence: "s", Word: "w"}
	result := splittest.Deal(t, d, splittest.Pooled(d))
	if groups := len(coded.Join(result.Train.Groups, result.Test.Groups).Names); groups != 150 {
		t.Errorf("got %d groups, want 150", groups)
	}
	for _, span := range result.Test.Sentences() {
		text := strings.Join(result.Test.Columns["w"].Between(span.Start, span.End), " ")
		if !strings.Contains(strings.Join(words, " "), text) || span.End-span.Start < 10 {
			t.Errorf("%q is no sentence of the data", text)
		}
	}
}
