package baselines

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strconv"
	"strings"

	"heldout/baselines/learn"
	"heldout/baselines/llm"
	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/phrase"
)

const judgeName = "llm-judge"

// widestScale is the most steps on a scale that a model is asked to use.
const widestScale = 100

func init() {
	const needs = needsChoice + ", or that rate one on a bounded scale"
	settings := []Setting{
		{Name: "criterion", Default: "", Help: "what to judge by, in place of the task's title and description"},
		{
			Name:    "unanswered",
			Default: "",
			Help:    "the answer for a row that the model will not judge; without it the run fails",
		},
		maxCharsSetting(),
	}
	register(Baseline{
		Name:     judgeName,
		Summary:  "a chat model chooses the better candidate (Gupta et al. 2025)",
		Needs:    needs,
		Settings: chatSettings(20, settings...),
		Suits:    choosesOfTwo,
		New: func(task *harness.Task, options Options) (harness.Predictor, error) {
			base, err := newJudge(task, task.Target.Labels, options)
			return pairJudge{base}, err
		},
	}, Baseline{
		Name:     judgeName,
		Summary:  "a chat model rates the candidate by a rubric (Kuwanto et al. 2024)",
		Needs:    needs,
		Settings: chatSettings(1, settings...),
		Suits:    func(task *harness.Task) bool { return len(task.Roles.Candidates) == 1 && len(scaleOf(task)) > 1 },
		New: func(task *harness.Task, options Options) (harness.Predictor, error) {
			base, err := newJudge(task, scaleOf(task), options)
			return ratingJudge{base}, err
		},
	})
}

// judge is what the two judges share.
type judge struct {
	client *llm.Client
	// brief tells the model what the task is about.
	brief string
	// choices are the answers allowed, and fallback is the user's choice for a row that gets none, or "".
	choices  []string
	fallback string
	options  Options
}

func newJudge(task *harness.Task, choices []string, options Options) (judge, error) {
	criterion := cmp.Or(options.Settings.Text("criterion"), strings.TrimSpace(task.Title+"\n\n"+task.Description))
	if criterion == "" {
		return judge{}, fmt.Errorf("%s has no title or description to judge by; add --set criterion=TEXT", task.Name)
	}
	fallback := options.Settings.Text("unanswered")
	if fallback != "" && !slices.Contains(choices, fallback) {
		return judge{}, fmt.Errorf("unanswered=%s is not an answer of %s; use %s",
			fallback, task.Name, phrase.OneOf(choices))
	}
	brief := "You stand in for the people who judged the texts of this task:\n\n" + criterion +
		"\n\nEach item is one row. Look past layout, and past any remarks that a generator put round its text. "
	client, err := connect(options, openAIChatModel)
	return judge{client: client, brief: brief, choices: choices, fallback: fallback, options: options}, err
}

// Fit does nothing: as in the papers, the judge sees no labelled rows.
func (judge) Fit(context.Context, harness.Dataset) error { return nil }

// itemsOf returns each row's texts by column, since those are the names that a description uses.
func (j judge) itemsOf(data harness.Dataset) []map[string]string {
	items := make([]map[string]string, data.Len())
	columns := data.Task.Texts()
	for row := range items {
		items[row] = map[string]string{}
		for _, column := range columns {
			items[row][column] = shortened(data.Columns[column].At(row), j.options.Settings.Int("max-chars"))
		}
	}
	return items
}

// ask returns an answer for each row. Where the user has given a fallback, a row without one has "".
func (j judge) ask(
	ctx context.Context,
	instructions string,
	items []map[string]string,
	ids []string,
) ([]string, error) {
	question := llm.Question{Step: "judging", Instructions: instructions, Choices: j.choices}
	answers, err := llm.Ask(ctx, j.client, question, items)
	var unanswered *llm.UnansweredError
	if !errors.As(err, &unanswered) {
		return answers, err
	}
	place := func(row int) string { return "row " + ids[row] }
	if unanswered.Finished && j.fallback != "" {
		j.options.note(fmt.Sprintf("%s got %q from --set unanswered, not from the model:\n%s",
			phrase.Count(len(unanswered.Failures), "row"), j.fallback, unanswered.Lines(place)))
		return answers, nil
	}
	remedy := "try another model"
	switch {
	case unanswered.TooLong() && !unanswered.Finished:
		remedy = shortenRemedy
	case unanswered.TooLong():
		remedy = shortenRemedy + ", or --set unanswered=ANSWER to give these rows an answer of your own"
	case unanswered.Finished:
		remedy += ", or add --set unanswered=ANSWER to give these rows an answer of your own"
	}
	return nil, unanswered.Explain(place, remedy)
}

type pairJudge struct{ judge }

func (j pairJudge) Predict(ctx context.Context, test harness.Dataset) (harness.Predictions, error) {
	labels := test.Task.Target.Labels
	first := test.Task.Roles.Candidates[0]
	second := test.Task.Roles.Candidates[1]
	instructions := j.brief + fmt.Sprintf("Say which of %q and %q those people would prefer; "+
		"their order means nothing.", first, second)
	if tie := outcomeLabels(test.Task)[learn.Tie]; tie >= 0 {
		instructions += fmt.Sprintf(" Say %q if they would rate both alike, whether well or badly. "+
			"Expect each answer about as often as the others.", labels[tie])
	}
	items := j.itemsOf(test)
	swapped := make([]bool, test.Len())
	for row, item := range items {
		// Models favour one position. An order by checksum makes that favour neither column.
		swapped[row] = crc32.ChecksumIEEE([]byte(item[first])) > crc32.ChecksumIEEE([]byte(item[second]))
		if swapped[row] {
			item[first], item[second] = item[second], item[first]
		}
	}
	answers, err := j.ask(ctx, instructions, items, test.IDs.Cells())
	if err != nil {
		return nil, err
	}
	predictions := make(answer.Values, len(answers))
	opposites := map[string]string{first: second, second: first}
	for row, reply := range answers {
		if swapped[row] {
			reply = cmp.Or(opposites[reply], reply)
		}
		predictions[row] = float64(slices.Index(labels, cmp.Or(reply, j.fallback)))
	}
	return predictions, nil
}

type ratingJudge struct{ judge }

// scaleOf returns the whole numbers that a target allows, if there are few enough to choose from.
func scaleOf(task *harness.Task) []string {
	target := &task.Target
	kind, isNumbers := target.Kind().(answer.Numbers)
	if !isNumbers || target.Min == nil || target.Max == nil || *target.Max-*target.Min > widestScale {
		return nil
	}
	var scale []string
	for step := range int(math.Floor(*target.Max)-math.Ceil(*target.Min)) + 1 {
		scale = append(scale, kind.Text(math.Ceil(*target.Min)+float64(step)))
	}
	return scale
}

func (j ratingJudge) Predict(ctx context.Context, test harness.Dataset) (harness.Predictions, error) {
	scale := j.choices
	instructions := j.brief + fmt.Sprintf("Give %q the %s that those people would give it, "+
		"from %s at the least to %s at the most. Weigh nothing but what the task asks about.",
		test.Task.Roles.Candidates[0], test.Task.Target.Name, scale[0], scale[len(scale)-1])
	answers, err := j.ask(ctx, instructions, j.itemsOf(test), test.IDs.Cells())
	if err != nil {
		return nil, err
	}
	predictions := make(answer.Values, len(answers))
	for row, reply := range answers {
		// Both are steps of the scale.
		predictions[row], _ = strconv.ParseFloat(cmp.Or(reply, j.fallback), 64)
	}
	return predictions, nil
}
