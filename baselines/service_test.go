package baselines_test

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"heldout/baselines"
	"heldout/baselines/llm/llmtest"
	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/coded"
)

// runAgainst runs a baseline with a mock for its service.
func runAgainst(
	t *testing.T,
	service *llmtest.Service,
	name string,
	settings baselines.Settings,
	train, test harness.Dataset,
) answer.Values {
	t.Helper()
	settings["endpoint"] = service.Start(t.Cleanup)
	settings["model"] = "mock"
	predictor, err := baselines.Build(name, test.Task, baselines.Options{Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	predictions, err := baselines.Run(t.Context(), predictor, train, test)
	if err != nil {
		t.Fatal(err)
	}
	return predictions.(answer.Values)
}

// lengthPairs has every pair of texts of 1 to 7 letters, and the longer wins. Its labels are not in the usual order.
func lengthPairs(letter string) harness.Dataset {
	data := harness.Dataset{Target: answer.Values{}, Task: &harness.Task{
		Name: "longer", Title: "Which is longer?", Inputs: []string{"prompt", "left", "right"},
		Target: answer.Target{Type: answer.Category, Labels: []string{"same", "right", "left"}},
		Roles:  harness.Roles{Sources: []string{"prompt"}, Candidates: []string{"left", "right"}},
	}}
	columns := map[string][]string{}
	for i := range 49 {
		left := 1 + i/7
		right := 1 + i%7
		for name, length := range map[string]int{"prompt": 9, "left": left, "right": right} {
			columns[name] = append(columns[name], strings.Repeat(letter, length))
		}
		data.Target = append(data.Values(), []float64{1, 0, 2}[1+cmp.Compare(left, right)])
	}
	data.IDs = coded.Counting("row", 0, 49)
	data.Columns = coded.OfEach(columns)
	return data
}

func TestThePairJudgeAsksTwentyAtATimeAndOnceForBothOrders(t *testing.T) {
	service := &llmtest.Service{Answer: func(_ string, item gjson.Result) string {
		return []string{"right", "same", "left"}[1+strings.Compare(item.Get("left").String(),
			item.Get("right").String())]
	}}
	data := lengthPairs("x")
	got := runAgainst(t, service, "llm-judge", baselines.Settings{"concurrency": 1}, data, data)
	if !slices.Equal(got, data.Values()) {
		t.Errorf("got %v, want %v", got, data.Values())
	}
	// 7 texts make 28 pairs without regard to order.
	requests := service.Requests()
	if len(requests) != 2 || len(requests[0].Items()) != 20 || len(requests[1].Items()) != 8 {
		t.Fatalf("got %d requests", len(requests))
	}
	first := requests[0]
	if !strings.Contains(first.System(), "Which is longer?") || first.Items()[0].Get("prompt").String() != "xxxxxxxxx" {
		t.Errorf("the judge lacks the title or the source: %s", first.Body)
	}
}

func TestTheRatingJudgeKeepsToTheTasksScale(t *testing.T) {
	data := harness.Dataset{
		IDs:     coded.ListOf([]string{"a", "b"}),
		Columns: coded.OfEach(map[string][]string{"line": {"2", "-1"}}),
		Task: &harness.Task{
			Title: "Unused", Inputs: []string{"line"},
			Target: answer.Target{Name: "mood", Type: answer.Number, Min: new(-1.5), Max: new(2.0)},
			Roles:  harness.Roles{Candidates: []string{"line"}},
		},
	}
	service := &llmtest.Service{Answer: func(_ string, item gjson.Result) string { return item.Get("line").String() }}
	got := runAgainst(t, service, "llm-judge", baselines.Settings{"criterion": "How cheerful?"}, data, data)
	if !slices.Equal(got, answer.Values{2, -1}) {
		t.Errorf("got %v", got)
	}
	system := service.Requests()[0].System()
	if !strings.Contains(system, `"-1", "0", "1" or "2"`) || !strings.Contains(system, "How cheerful?") ||
		strings.Contains(system, "Unused") {
		t.Errorf("the judge was told: %s", system)
	}
}

func TestEmbeddingsCarryWhatWasLearntToNewTexts(t *testing.T) {
	service := &llmtest.Service{Embed: func(text string) []float32 { return []float32{float32(len(text)), 1} }}
	test := lengthPairs("y")
	got := runAgainst(t, service, "embedding-lr", baselines.Settings{}, lengthPairs("x"), test)
	for row, want := range test.Values() {
		// No straight line cuts the ties from the rest.
		if want != 0 && got[row] != want {
			t.Errorf("row %d: got %v, want %v", row, got[row], want)
		}
	}
	// Seven candidates and a source, for training and again for the test.
	requests := service.Requests()
	if len(requests) != 2 || len(requests[0].Items()) != 8 || len(requests[1].Items()) != 8 {
		t.Errorf("got %d requests", len(requests))
	}
}

func TestJoinedEmbedsARowAsOneString(t *testing.T) {
	service := &llmtest.Service{Embed: func(text string) []float32 { return []float32{float32(len(text))} }}
	data := lengthPairs("x")
	runAgainst(t, service, "embedding-lr", baselines.Settings{"joined": true}, data, data)
	// The test rows are the training rows, so they cost nothing even without a cache.
	requests := service.Requests()
	if len(requests) != 1 || len(requests[0].Items()) != 49 || requests[0].Items()[1].String() != "xxxxxxxxx\nx\nxx" {
		t.Errorf("got %v", requests)
	}
}

// refusingLongest answers "left", embeds by length, and finds any text of seven letters too long.
func refusingLongest() *llmtest.Service {
	return &llmtest.Service{
		Answer: func(string, gjson.Result) string { return "left" },
		Embed:  func(text string) []float32 { return []float32{float32(len(text))} },
		Fault: func(_ int, request llmtest.Request, w http.ResponseWriter) bool {
			long := slices.ContainsFunc(request.Items(), func(item gjson.Result) bool {
				return strings.Contains(item.Raw, `"xxxxxxx"`)
			})
			if long {
				llmtest.Refuse(w, http.StatusBadRequest, "the maximum context length is 6 tokens")
			}
			return long
		},
	}
}

func TestTheFallbackIsNotSwappedWithTheCandidates(t *testing.T) {
	data := lengthPairs("x")
	got := runAgainst(t, refusingLongest(), "llm-judge", baselines.Settings{"unanswered": "right"}, data, data)
	for row, left := range data.Columns["left"].All() {
		if (len(left) == 7 || len(data.Columns["right"].At(row)) == 7) && got[row] != 1 {
			t.Errorf("row %d: got label %v, want 1", row, got[row])
		}
	}
}

func TestATextTooLongToEmbedIsNamedAndCanBeShortened(t *testing.T) {
	data := lengthPairs("x")
	ids := data.IDs.Cells()
	ids[42] = "first-long"
	data.IDs = coded.ListOf(ids)
	settings := baselines.Settings{"endpoint": refusingLongest().Start(t.Cleanup), "model": "mock"}
	predictor, err := baselines.Build("embedding-lr", data.Task, baselines.Options{Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	err = predictor.Fit(t.Context(), data)
	if err == nil || !strings.Contains(err.Error(), "row first-long (7 characters): it is too long") ||
		!strings.Contains(err.Error(), "max-chars") {
		t.Errorf("got %v", err)
	}
	runAgainst(t, refusingLongest(), "embedding-lr", baselines.Settings{"max-chars": 6}, data, data)
}
