package tasks_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"heldout/harness"
	"heldout/harness/bundle"
	"heldout/tasks"
)

func checkOverlap(bundle, hosted *bundle.Bundle) error {
	return must(bundle.Contents()).CheckOverlap(must(hosted.Contents()))
}

const reviewsHeader = "text,title,author,shop,price,weight,kind,label,stars"

// reviews returns 600 rows by 150 authors. Another seed gives unrelated rows with the same authors, kinds and prices.
func reviews(seed uint64) []string {
	random := rand.New(rand.NewPCG(seed, 0))
	words := func(count int) string {
		var text []byte
		for i := range 6 * count {
			text = append(text, byte('a'+random.IntN(26)))
			if i%6 == 5 {
				text[i] = ' '
			}
		}
		return strings.TrimSpace(string(text))
	}
	kinds := []string{"Sports and Outdoor Gear", "Home and Kitchen Goods", "Books for Young Readers"}
	rows := make([]string, 600)
	for row := range rows {
		rows[row] = fmt.Sprintf("%s,%s,u%d,s%d,%d,%d,%s,%d,%d", words(3), words(5), row/4, row/12,
			random.IntN(200), random.IntN(200), kinds[random.IntN(3)], random.IntN(2), random.IntN(5))
	}
	return rows
}

// reviewTask is a task on some rows of reviews. Its keys are the lines of its file that differ between tasks.
type reviewTask struct {
	keys   string
	rows   []string
	header string
}

func (r reviewTask) request(t *testing.T, name, target string) tasks.Request {
	if r.header == "" {
		r.header = reviewsHeader
	}
	return tasks.Request{
		Task:  write(t, fmt.Sprintf("name = %q\n%s\n[target]\nname = %q\n", name, r.keys, target)),
		Files: []string{write(t, r.header+"\n"+strings.Join(r.rows, "\n"))},
	}
}

// partsOfRows returns the part of each value in a column, found without the code under test.
func partsOfRows(b *bundle.Bundle, column string) map[string]string {
	parts := map[string]string{}
	for _, cell := range must(b.Train()).Columns[column].All() {
		parts[strings.ToLower(cell)] = "train"
	}
	test, usage, err := b.Labelled(harness.Test)
	must(0, err)
	for row, cell := range test.Columns[column].All() {
		parts[strings.ToLower(cell)] = usage[row].String()
	}
	return parts
}

func TestSecondTaskFromOneFile(t *testing.T) {
	const grouped, ungrouped = "inputs = ['text']\ngroup = ['author']", "inputs = ['text']"
	const numbers = "inputs = ['price', 'weight', 'kind']"
	rows := reviews(1)
	plain := reviewTask{keys: grouped, rows: rows}
	shouted := strings.Split(strings.ToUpper(strings.Join(rows, "\n")), "\n")
	renamed := strings.NewReplacer("text", "body", "price", "a", "weight", "b", "kind", "c").Replace(reviewsHeader)
	on := func(keys string, rows []string) reviewTask { return reviewTask{keys: keys, rows: rows} }
	for name, c := range map[string]struct{ first, second reviewTask }{
		"one row more":       {on(grouped, rows[:596]), on(grouped, rows[:597])},
		"one group fewer":    {plain, on(grouped, rows[4:])},
		"a third of it":      {plain, on(grouped, rows[:200])},
		"no group":           {plain, on(ungrouped, rows)},
		"finer groups":       {on("inputs = ['text']\ngroup = ['shop']", rows), plain},
		"another source":     {plain, on(grouped+"\nsource = 'elsewhere'", rows)},
		"in capitals":        {plain, on(ungrouped, shouted)},
		"more inputs":        {on(ungrouped, rows), on("inputs = ['title', 'text']", rows)},
		"a renamed text":     {plain, reviewTask{"inputs = ['title', 'body']", rows, renamed}},
		"fewer numbers":      {on(numbers, rows), on("inputs = ['weight', 'price']", rows)},
		"renamed numbers":    {on(numbers, rows), reviewTask{"inputs = ['a', 'b', 'c']", rows, renamed}},
		"no input in common": {plain, on("inputs = ['title']\ngroup = ['author']", rows)},
	} {
		t.Run(name, func(t *testing.T) {
			request := c.first.request(t, "first", "label")
			request.Seed = "1"
			first, dir := prepare(t, request)
			request = c.second.request(t, "second", "stars")
			request.Seed = "2"
			second, _ := prepare(t, request)
			wantError(t, checkOverlap(second, first), "--like")
			wantError(t, checkOverlap(first, second), "--like")

			request.Seed, request.Like = "", dir
			second, _ = prepare(t, request)
			if err := checkOverlap(second, first); err != nil {
				t.Error(err)
			}
			want := partsOfRows(first, "text")
			for text, part := range partsOfRows(second, "text") {
				if want[text] != "" && want[text] != part {
					t.Fatalf("%q was %s, and is %s", text, want[text], part)
				}
			}
		})
	}
}

// One seed moves only the groups beside a cut, which is too few to stand out from chance.
func TestOneSeedIsNotEnough(t *testing.T) {
	bundleOf := func(rows []string) *bundle.Bundle {
		request := reviewTask{keys: "inputs = ['text']", rows: rows}.request(t, "task", "label")
		request.Seed = "1"
		bundle, _ := prepare(t, request)
		return bundle
	}
	first, second := bundleOf(reviews(1)), bundleOf(reviews(1)[:560])
	before, after := partsOfRows(first, "text"), partsOfRows(second, "text")
	maps.DeleteFunc(after, func(text, part string) bool { return before[text] == part })
	if len(after) == 0 || len(after) >= 10 {
		t.Fatalf("%d rows moved, and the case needs a few", len(after))
	}
	wantError(t, checkOverlap(second, first), "in different parts")
}

func TestLikeCannotKeepLargerGroupsWhole(t *testing.T) {
	_, dir := prepare(t, reviewTask{keys: "inputs = ['text']", rows: reviews(1)}.request(t, "first", "label"))
	request := reviewTask{keys: "inputs = ['text']\ngroup = ['author']", rows: reviews(1)}.request(t, "second", "stars")
	request.Like, request.Out = dir, t.TempDir()
	_, err := tasks.Prepare(t.Context(), request)
	wantError(t, err, "prepare it first and the other one like it")
}

func TestUnrelatedTasksStandTogether(t *testing.T) {
	stock := []string{"thank you very much", "works as it should", "not what I expected", "five stars", "very good"}
	withStock := func(seed uint64) []string {
		rows := slices.Clone(reviews(seed))
		for row := range 15 {
			_, rest, _ := strings.Cut(rows[row*40], ",")
			rows[row*40] = stock[row%len(stock)] + "," + rest
		}
		return rows
	}
	for _, keys := range []string{
		"inputs = ['text']",
		"inputs = ['text']\nsource = 'one name'",
		"inputs = ['text', 'kind', 'author', 'price']\ngroup = ['author']",
		"inputs = ['price', 'weight']",
	} {
		var hosted []*bundle.Bundle
		for seed := range uint64(4) {
			request := reviewTask{keys: keys, rows: withStock(seed)}.request(t, "task", "label")
			request.Seed = fmt.Sprint(seed)
			bundle, _ := prepare(t, request)
			for _, other := range hosted {
				if err := checkOverlap(bundle, other); err != nil {
					t.Errorf("%s: %v", keys, err)
				}
			}
			hosted = append(hosted, bundle)
		}
	}
}

func TestWordsCanFollowReadings(t *testing.T) {
	files := clozeFile(t, clozeHeader, clozeRows(1, 200, varied))
	readings, dir := prepare(t, tasks.Request{Task: "learner-recall", Files: files, Seed: "1"})
	words, _ := prepare(t, tasks.Request{Task: "word-predictability", Files: files, Like: dir})
	if err := checkOverlap(words, readings); err != nil {
		t.Error(err)
	}
	if !maps.Equal(partsOfRows(words, "sentence"), partsOfRows(readings, "sentence")) {
		t.Error("a sentence is in another part")
	}
}

func TestLikeFindsRowsByTheOtherTasksInputs(t *testing.T) {
	rows := reviews(1)
	first, dir := prepare(t, reviewTask{keys: "inputs = ['text']", rows: rows}.request(t, "first", "label"))
	request := reviewTask{keys: "inputs = ['title']", rows: rows}.request(t, "second", "label")
	request.Like = dir
	second, _ := prepare(t, request)
	byText, byTitle := partsOfRows(first, "text"), partsOfRows(second, "title")
	for _, row := range rows {
		if cells := strings.Split(row, ","); byText[cells[0]] != byTitle[cells[1]] {
			t.Fatalf("%s is %s in one and %s in the other", row, byText[cells[0]], byTitle[cells[1]])
		}
	}
	if err := checkOverlap(second, first); err != nil {
		t.Error(err)
	}
}

func TestTasksLikeOneBundleAgreeOnItsRepeats(t *testing.T) {
	rows := reviews(1)
	// Twenty texts stand again under another author, and so mostly in another group's part.
	for _, row := range rows[:20] {
		rows = append(rows, strings.Replace(row, ",u", ",v", 1))
	}
	request := reviewTask{keys: "inputs = ['text']\ngroup = ['author']", rows: rows}.request(t, "first", "label")
	request.Seed, request.AllowLeaks = "1", true
	_, dir := prepare(t, request)
	var followers []*bundle.Bundle
	for _, keys := range []string{"inputs = ['text', 'title']", "inputs = ['title']"} {
		request = reviewTask{keys: keys, rows: rows}.request(t, "next", "stars")
		request.Like = dir
		bundle, _ := prepare(t, request)
		followers = append(followers, bundle)
	}
	if !maps.Equal(partsOfRows(followers[0], "title"), partsOfRows(followers[1], "title")) {
		t.Error("a row is in another part")
	}
}
