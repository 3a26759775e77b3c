package submissions_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/bundle"
	"heldout/harness/coded"
	"heldout/harness/table"
	"heldout/submissions"
)

func rowsOf(target answer.Target, ids ...string) harness.Dataset {
	task := &harness.Task{Name: "demo", Inputs: []string{"text"}, Target: target, Bundle: harness.Origin{ID: "bcdfgh"}}
	return harness.Dataset{Task: task, IDs: coded.ListOf(ids)}
}

func category(labels ...string) answer.Target {
	return answer.Target{Name: "y", Type: answer.Category, Labels: labels}
}

func scale(kind string, low, high float64) answer.Target {
	return answer.Target{Name: "y", Type: kind, Min: &low, Max: &high}
}

func taggedSheet(other string, words ...string) *bundle.Sheet {
	d := rowsOf(category("EN", other), "a", "b", "c")
	d.Task.Inputs, d.Task.Sequence = []string{"sentence", "word"}, &harness.Sequence{Sentence: "sentence", Word: "word"}
	d.Columns = coded.OfEach(map[string][]string{"sentence": {"1", "1", "2"}, "word": words})
	return bundle.SheetOf(d)
}

var (
	pairs   = bundle.SheetOf(rowsOf(category("sent_1", "sent_2", "tie"), "a", "b", "c"))
	ratings = bundle.SheetOf(rowsOf(scale(answer.Ordinal, 0, 9), "11", "12", "13"))
	means   = bundle.SheetOf(rowsOf(scale(answer.Number, 1, 3), "a", "b", "c"))
	binary  = bundle.SheetOf(rowsOf(category("0", "1"), "a", "b", "c"))
	tagged  = taggedSheet("OT", "snake_case", `"`, "null")
	own     = bundle.SheetOf(rowsOf(category("x", "y"), "bcdfgh-1", "bcdfgh-2"))
)

func read(content string, sheet *bundle.Sheet) (submissions.Submission, error) {
	return submissions.Read(table.Bytes("run.csv", []byte(content)), sheet, submissions.Options{ByPosition: true})
}

var accepted = []struct {
	name, content string
	sheet         *bundle.Sheet
	want          answer.Values
	byPosition    bool
}{
	{"clean", "id,y\na,sent_1\nb,tie\nc,sent_2\n", pairs, answer.Values{0, 2, 1}, false},
	{"other case and order", "Y,ID\nSENT-2,C\nSent 1,a\nTie,b\n", pairs, answer.Values{0, 2, 1}, false},
	{
		"index and inputs left in",
		",id,text,y\n0,a,\"x,\ny\",sent_1\n1,b,,tie\n2,c,z,sent_2\n",
		pairs,
		answer.Values{0, 2, 1},
		false,
	},
	{
		"another name for the only other column",
		"id,text,guess\na,,sent_1\nb,,tie\nc,,sent_2\n",
		pairs,
		answer.Values{0, 2, 1},
		false,
	},
	{
		"a prediction beside its confidence",
		"id,p,prediction\na,1,sent_1\nb,1,tie\nc,1,sent_2\n",
		pairs,
		answer.Values{0, 2, 1},
		false,
	},
	{"floats for whole numbers", "id,y\n13.0,7.0\n12.0,TRUE\n11.00,0\n", ratings, answer.Values{0, 1, 7}, false},
	{"decimal commas", "id;y\na;1,5\nb;2,333\nc;3\n", means, answer.Values{1.5, 2.333, 3}, false},
	{"labels that are numbers", "id,y\na,TRUE\nb,0.0\nc,1e0\n", binary, answer.Values{1, 0, 1}, false},
	{
		"labels that pandas takes for missing",
		"id,y\na,nan\nb,NA\nc,null\n",
		bundle.SheetOf(rowsOf(category("NA", "null", "nan"), "a", "b", "c")),
		answer.Values{2, 0, 1},
		false,
	},
	{
		"labels that differ in case",
		"id,y\na,n\nb,N\n",
		bundle.SheetOf(rowsOf(category("N", "n"), "a", "b")),
		answer.Values{1, 0},
		false,
	},
	{
		"007 and 7",
		"id,y\n7,y\n007,x\n",
		bundle.SheetOf(rowsOf(category("x", "y"), "007", "7")),
		answer.Values{0, 1},
		false,
	},
	{
		"zeros that a spreadsheet took",
		"id,y\n8,y\n7,x\n",
		bundle.SheetOf(rowsOf(category("x", "y"), "007", "008")),
		answer.Values{0, 1},
		false,
	},
	{"no header", "c,tie\na,sent_1\nb,sent_2\n", pairs, answer.Values{0, 1, 2}, false},
	{"one value a line", "3\r\n\r\n0\r\n9\r\n", ratings, answer.Values{3, 0, 9}, true},
	{"one decimal comma a line", "1,5\n2,125\n3\n", means, answer.Values{1.5, 2.125, 3}, true},
	{"one label a line", "Sent 1\n\"tie\"\nsent_2", pairs, answer.Values{0, 2, 1}, true},
	{"a Series from pandas", ",y\n0,3\n1,0\n2,9\n", ratings, answer.Values{3, 0, 9}, true},
	{"word_TAG", "snake_case_EN \"_OT\nnull_en\n", tagged, answer.Values{0, 1, 0}, false},
	{"word and tag", "snake_case\tEN\n\"\tOT\n\nnull\tEN\n", tagged, answer.Values{0, 1, 0}, false},
	{
		"word and tag under a header",
		"word,y\nsnake_case,EN\n\"\"\"\",OT\nnull,EN\n",
		tagged,
		answer.Values{0, 1, 0},
		false,
	},
	{
		"a word spelt id",
		"email\tEN\nid\tEN\n\n!\tOT\n",
		taggedSheet("OT", "email", "id", "!"),
		answer.Values{0, 0, 1},
		false,
	},
	{
		"a tag spelt ID",
		"ini\tID\nok\tEN\n\nya\tID\n",
		taggedSheet("ID", "ini", "ok", "ya"),
		answer.Values{1, 0, 1},
		false,
	},
	{
		"a tag spelt ID, under a header",
		"id,y\nb,EN\na,ID\nc,ID\n",
		taggedSheet("ID", "ini", "ok", "ya"),
		answer.Values{1, 0, 1},
		false,
	},
	{
		"a label called id",
		"id\nen\n",
		bundle.SheetOf(rowsOf(category("en", "id"), "a", "b")),
		answer.Values{1, 0},
		true,
	},
	{"one tag a line", "EN\nOT\n\nEN\n", tagged, answer.Values{0, 1, 0}, true},
}

func TestAccepted(t *testing.T) {
	for _, c := range accepted {
		got, err := read(c.content, c.sheet)
		if err != nil || !reflect.DeepEqual(got.Predictions, c.want) || got.ByPosition != c.byPosition ||
			strings.Contains(fmt.Sprint(got.Notes), "by position") != c.byPosition {
			t.Errorf("%s: got %+v, %v; want %v", c.name, got, err, c.want)
		}
	}
}

func TestRefused(t *testing.T) {
	for _, c := range []struct {
		name, content string
		sheet         *bundle.Sheet
		want          []string
	}{
		{"every problem in one pass", "id,y\na,tie\nz,tie\na,Sent 3\nb,\n,tie\n", pairs, []string{
			`run.csv:3: id "z" is not in test.csv`,
			`run.csv:4: id "a" already appears on line 2; keep one row for each id`,
			`run.csv:4: "Sent 3" is not a label of demo; use sent_1, sent_2 or tie`,
			`run.csv:5: the cell for y is empty`, `run.csv:6: the id is empty`, `run.csv: id "c" is missing`,
		}},
		{"off a whole-number scale", "id,y\n11,-1\n12,7.4\n13,NaN\n", ratings, []string{
			`run.csv:2: "-1" is off the scale of demo; give a whole number from 0 to 9`, `run.csv:3: "7.4" is not a whole number`, `run.csv:4: "NaN" is not a finite number`,
		}},
		{"infinite and huge", "id,y\na,Inf\nb,1e200\n", bundle.SheetOf(rowsOf(answer.Target{Name: "y", Type: answer.Number}, "a", "b")), []string{`:2: "Inf"`, `:3: "1e200" is too large`}},
		{"07 between 007 and 7", "id,y\n7,y\n07,x\n", bundle.SheetOf(rowsOf(category("x", "y"), "007", "7")), []string{`:3: id "07" is not in`}},
		{"another bundle", "id,y\nzxwvts-1,x\nzxwvts-2,x\n", own, []string{"was made for another bundle"}},
		{"the development set", "id,y\nbcdfgh-d1,x\n", own, []string{"was made for dev.csv"}},
		{"row numbers as ids", "id,y\n0,x\n1,x\n", own, []string{"none of the ids is in test.csv"}},
		{"a placeholder beside predictions", "id,y,pred\na,tie,sent_1\n", pairs, []string{`any of the columns "y", "pred"`}},
		{"no predictions", "id,text\na,x\n", pairs, []string{"no column of predictions"}},
		{"ids under another name", "key,y\nc,tie\nb,tie\na,sent_1\n", pairs, []string{`there is no column "id"`}},
		{"a shuffled index", ",y\n2,3\n0,0\n1,9\n", ratings, []string{":2: the unnamed first column"}},
		{"only ids", "id\na\nb\nc\n", pairs, []string{`:1: the header needs "id", "y"`}},
		{"a header with neither name", "key,guess\na,tie\nb,tie\nc,tie\n", pairs, []string{`:1: the header needs "id", "y"`}},
		{"no header, and ids that make decimal commas", "1,3\n2,2\n3,1\n", bundle.SheetOf(rowsOf(answer.Target{Name: "y", Type: answer.Number}, "1", "2", "3")), []string{`:1: the header needs "id", "y"`}},
		{"too many lines", "1\n2\n3\n1\n2\n-1\n", ratings, []string{"the file has 6 lines, but 3 are wanted"}},
		{"too few lines", "1\n2\n", ratings, []string{"the file has 2 lines, but 3 are wanted"}},
		{"another word", "snake_case_EN\n'_OT null_EN\n", tagged, []string{`run.csv:2: the word is "'", but word 2 of test.csv is "\""`}},
		{"empty", "\n", pairs, []string{"the file is empty"}},
		{"far too long", "id,y\n" + strings.Repeat("a,tie\n", 100_000), pairs, []string{"the file has more than 1", " rows, but test.csv has 3"}},
	} {
		_, err := read(c.content, c.sheet)
		for _, want := range c.want {
			if !errors.As(err, new(*table.Problems)) || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v\nwant %s", c.name, err, want)
			}
		}
	}
}

func TestByPositionMustBeAllowed(t *testing.T) {
	for _, c := range accepted {
		_, err := submissions.Read(table.Bytes("f", []byte(c.content)), c.sheet, submissions.Options{})
		if refused := err != nil && strings.Contains(err.Error(), "order cannot be checked"); refused != c.byPosition {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}

func TestRowOrderAndFormatDoNotMatter(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		ids := rapid.SliceOfNDistinct(rapid.StringMatching(`[a-z0-9][a-z0-9_.-]{0,8}`), 1, 600, rapid.ID).Draw(t, "ids")
		want := answer.Values(rapid.SliceOfN(rapid.Float64Range(-1e9, 1e9), len(ids), len(ids)).Draw(t, "values"))
		rows := rowsOf(answer.Target{Name: "y", Type: answer.Number}, ids...)
		var written bytes.Buffer
		if err := submissions.Write(&written, rows, want); err != nil {
			t.Fatal(err)
		}
		form := rapid.SampledFrom(
			[][2]string{{"id\ty\n", "%s\t%v\n"}, {"", `{"id":%q,"y":%v}` + "\n"}, {"y;id\r\n", "%[2]v;%[1]s\r\n"}},
		).Draw(
			t,
			"form",
		)
		lines := make([]string, len(ids))
		for row, id := range ids {
			lines[row] = fmt.Sprintf(form[1], id, want[row])
		}
		for _, content := range []string{written.String(), form[0] + strings.Join(rapid.Permutation(lines).Draw(t, "order"), "")} {
			if got, err := read(
				content,
				bundle.SheetOf(rows),
			); err != nil ||
				!reflect.DeepEqual(got.Predictions, want) {
				t.Fatalf("got %v, %v; want %v", got.Predictions, err, want)
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	for i, c := range accepted {
		f.Add(c.content, uint8(i))
	}
	f.Fuzz(func(t *testing.T, content string, which uint8) {
		sheet := accepted[int(which)%len(accepted)].sheet
		got, err := read(content, sheet)
		if err != nil && !errors.As(err, new(*table.Problems)) {
			t.Fatalf("%v is no problem with the file", err)
		}
		target := sheet.Task.Target
		for _, value := range got.Predictions.(answer.Values) {
			numbers, isNumbers := target.Kind().(answer.Numbers)
			if math.IsNaN(value) || isNumbers && value != numbers.Nearest(value) ||
				!isNumbers && int(value) >= len(target.Labels) {
				t.Errorf("accepted %v", value)
			}
		}
	})
}
