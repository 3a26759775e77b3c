package baselines

import (
	"context"
	"slices"
	"strings"

	"heldout/baselines/generate/ect"
	"heldout/baselines/llm"
	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/coded"
)

// languageColumn names the language of a row's second source.
const languageColumn = "lang"

func init() {
	register(
		mixerBaseline(ect.Direct, "a chat model rewrites one source as a code-switched sentence"),
		mixerBaseline(ect.Guided, "the same, with the other source's words at the switch points (Kuwanto et al. 2024)"),
		mixerBaseline(ect.GuidedTranslated, "like guided, but with words from the model's own translation"),
	)
}

func mixerBaseline(method ect.Method, summary string) Baseline {
	return Baseline{
		Name:    string(method),
		Summary: summary,
		Needs:   "tasks that ask for a text from two sources, with the second one's language in the input lang",
		Settings: chatSettings(1,
			Setting{Name: "first-language", Default: "English", Help: "the language of the first source"},
			Setting{Name: "from-second", Default: false, Help: "rewrite the second source in place of the first"},
			Setting{Name: "own-script", Default: false, Help: "do not ask for Latin letters throughout"},
		),
		Suits: func(task *harness.Task) bool {
			return writesText(task) && len(task.Roles.Sources) == 2 && slices.Contains(task.Inputs, languageColumn)
		},
		New: func(_ *harness.Task, options Options) (harness.Predictor, error) {
			client, err := connect(options, openAIChatModel)
			return &mixer{method: method, client: client, settings: options.Settings}, err
		},
	}
}

// mixer writes code-switched sentences as the command generate does.
type mixer struct {
	method   ect.Method
	client   *llm.Client
	settings Settings
	// training holds the sources of the training rows, by language. They only help to align words.
	training map[string][]ect.Pair
}

func (m *mixer) Fit(_ context.Context, train harness.Dataset) error {
	m.training = map[string][]ect.Pair{}
	for row, language := range train.Columns[languageColumn].All() {
		m.training[language] = append(m.training[language], pairAt(train, row))
	}
	return nil
}

func (m *mixer) Predict(ctx context.Context, test harness.Dataset) (harness.Predictions, error) {
	texts := make([]string, test.Len())
	for _, rows := range coded.RowsBy(test.Columns[languageColumn].Cells()) {
		language := test.Columns[languageColumn].At(rows[0])
		corpus := &ect.Corpus{
			File:      "the rows to predict",
			Languages: [2]string{m.settings.Text("first-language"), language},
		}
		for _, row := range rows {
			corpus.Pairs = append(corpus.Pairs, pairAt(test, row))
		}
		corpus.Pairs = append(corpus.Pairs, m.training[language]...)
		request := ect.Request{Method: m.method, Limit: len(rows), OwnScript: m.settings.Bool("own-script")}
		if m.settings.Bool("from-second") {
			request.From = language
		}
		sentences, err := ect.Generate(ctx, m.client, corpus, request)
		if err != nil {
			return nil, err
		}
		for i, row := range rows {
			texts[row] = sentences[i].Text
		}
	}
	return answer.NewTexts(texts), nil
}

func pairAt(d harness.Dataset, row int) ect.Pair {
	pair := ect.Pair{Line: row + 1}
	for side, column := range d.Task.Roles.Sources {
		pair.Sentences[side] = strings.Join(strings.Fields(d.Columns[column].At(row)), " ")
	}
	return pair
}
