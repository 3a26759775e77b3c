package recipe

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

func TestEveryKindAndMetricIsExplained(t *testing.T) {
	for _, kind := range Kinds() {
		if kind.Explanation == "" {
			t.Errorf("the kind %s has no explanation", kind.Name)
		}
		for _, metric := range (Choices{Kind: kind.Name}).SuitableMetrics() {
			if metricExplanations[metric.Name] == "" {
				t.Errorf("the metric %s has no explanation", metric.Name)
			}
		}
	}
}

func TestASlugIsMadeOfWhatHasLatinWords(t *testing.T) {
	for want, choices := range map[string]Choices{
		"evaluation-des-resumes": {Title: "Évaluation des résumés", FileName: "fr"},
		"ner-2027":               {Title: "தமிழ் NER 2027"},
		"film-reviews":           {Title: "திரைப்பட விமர்சனங்கள் 2027", FileName: "film_reviews", Target: "label"},
		"predict-sentiment":      {Title: "फ़िल्म समीक्षा", Target: "Sentiment"},
		"":                       {Title: "影评", FileName: "数据", Target: "情感"},
	} {
		if got := choices.Slug(); got != want {
			t.Errorf("%q gives %q, want %q", choices.Title, got, want)
		}
	}
}

// lines joins what a function makes of the numbers up to n, given a random word for each.
func lines(n int, line func(i int, word string) string) string {
	random := rand.New(rand.NewPCG(1, 1))
	var text strings.Builder
	for i := range n {
		text.WriteString(line(i, fmt.Sprintf("w%x", random.Uint32())) + "\n")
	}
	return text.String()
}

// sentences writes 100 sentences of three words. The format takes the sentence's number, and a word of its own.
func sentences(format string) string {
	return lines(100, func(i int, word string) string {
		return strings.NewReplacer("%n", fmt.Sprint(i), "%w", word).Replace(format)
	})
}

func TestTaggedSentencesAreTakenInEachForm(t *testing.T) {
	const rest = "\t_\t_\t_\t_\t_\t_\n"
	for name, c := range map[string]struct{ file, want string }{
		"two columns": {sentences("%w\tB-PER\n%wa\tO\n%wb\tO\n"), "tag spans"},
		"CoNLL-2003": {
			"-DOCSTART- -X- -X- O\n\n" + sentences("%w NNP B-NP B-PER\n%wa VBZ B-VP O\n%wb . O O\n"), "tag4 spans",
		},
		"CoNLL-U": {
			sentences("# sent_id = %n\n1\t%w\t%w\tNOUN" + rest + "2\t%wa\t_\tVERB" + rest + "3\t%wb\t_\tADJ" + rest),
			"UPOS category",
		},
		"a header": {"word,lang\n" + sentences("%w,ta\n%wa,en\n%wb,ta\n"), "lang category"},
		"word_TAG": {sentences("%w_ta %wa_en %wb_ta"), "tag category"},
		"a row for each word": {
			"Sentence #,Word,Tag\n" + sentences("Sentence: %n,%w,B-PER\n,%wa,I-PER\n,%wb,O"), "Tag spans",
		},
		"blank lines in a table": {
			"word,tag,sentence\n" + sentences("%w,ta,%n\n%wa,en,%n\n%wb,ta,%n\n"), "tag category",
		},
		"lists": {
			sentences(`{"id": %n, "tokens": ["%w", "%wa", "%wb"], "ner_tags": ["B-PER", "O", "O"]}`), "ner_tags spans",
		},
	} {
		t.Run(name, func(t *testing.T) {
			file := File{Name: "train.txt", Content: []byte(c.file)}
			survey, err := Look(file)
			if err != nil {
				t.Fatal(err)
			}
			choices := survey.Suggest()
			if got := choices.Target + " " + choices.Kind; got != c.want || choices.Word == "" {
				t.Fatalf("got %+v, want %s", choices, c.want)
			}
			outcome, _, err := Split(t.Context(), []File{file}, choices, nil)
			if err != nil {
				t.Fatal(err)
			}
			var words, groups int
			for _, part := range outcome.Split.Parts {
				words += part.Rows
				groups += part.Groups
			}
			if words != 300 || groups != 100 {
				t.Errorf("the split has %d words in %d sentences", words, groups)
			}
		})
	}
}

func TestATableIsNotTakenForTaggedSentences(t *testing.T) {
	for name, file := range map[string]string{
		"blank lines":       "text\tlabel\n" + sentences("%w\tyes\n%wa\tno\n"),
		"a title":           "Our data\n\ntext,label\n" + sentences("%w,yes\n%wa,no\n"),
		"paragraphs":        "text,label\n" + sentences("\"%w is the\nend of the\nfilm and the\n\nsong\",yes"),
		"underscores":       "the_text,label\n" + sentences("%w_a,label_1"),
		"words in context":  "sentence,word,label\n" + sentences("we saw %w there,saw,yes\nwe saw %w there,%w,no"),
		"labels of the row": sentences(`{"tokens": ["%w", "b", "c"], "label": ["x"]}`),
	} {
		survey, err := Look(File{Name: "train.txt", Content: []byte(file)})
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if choices := survey.Suggest(); choices.Target != "label" || choices.Word != "" {
			t.Errorf("%s: got %+v", name, choices)
		}
	}
}

func TestAStrayCellDoesNotMakeLabelsOfRatings(t *testing.T) {
	rows := lines(100, func(i int, word string) string { return fmt.Sprintf("%s %[1]sa %[1]sb,%d", word, 1+i%5) })
	file := File{Name: "films.csv", Content: []byte("text,rating\nnot seen yet,n/a\n" + rows)}
	survey, err := Look(file)
	if err != nil {
		t.Fatal(err)
	}
	choices := survey.Suggest()
	outcome, _, err := Split(t.Context(), []File{file}, choices, nil)
	got := said(outcome, err)
	if choices.Kind != "ordinal" || !strings.Contains(got, `films.csv:2: "n/a"`) {
		t.Errorf("as %s: %s", choices.Kind, got)
	}
}

var terminalWords = regexp.MustCompile(`--[a-z]|task file|\[[a-z]+\]|[a-z] = |heldout |prepare|\.upload`)

// said returns all that the form would show of a split or its refusal.
func said(outcome *Outcome, err error) string {
	if err != nil {
		return err.Error()
	}
	text := fmt.Sprintln(outcome.Split.Notes, outcome.Parts().Notes)
	for _, leak := range outcome.Leaks() {
		text += leak.Summary + leak.Detail
	}
	return text
}

func TestTheFormNamesNoFlagOrKey(t *testing.T) {
	labelled := func(rows int, label func(i int, word string) string) string {
		return "text,other,label\n" + lines(rows, func(i int, word string) string {
			text := fmt.Sprintf("%s %[1]sa %[1]sb %[1]sc %[1]sd %[1]se %[1]sf", word)
			other := []string{"", fmt.Sprint(i / 2)}[i/2%2]
			return strings.Join([]string{text, other, label(i, word)}, ",")
		})
	}
	among := func(labels ...string) func(int, string) string {
		return func(i int, _ string) string { return labels[i%len(labels)] }
	}
	own := func(i int, _ string) string { return fmt.Sprint(7000 * i) }
	rare := func(i int, _ string) string { return fmt.Sprint("c", min(i, 90)) }
	copied := func(_ int, word string) string { return fmt.Sprintf("%s %[1]sa %[1]sb %[1]sc %[1]sd %[1]se", word) }
	lists := among(`"[""a""]"`, `"[""a"", ""b""]"`)
	for want, c := range map[string]struct {
		file, kind string
		change     func(*Choices)
	}{
		"choose another target, or number":  {file: labelled(200, own), kind: "category"},
		"add more like them":                {file: labelled(200, rare), kind: "category"},
		"rename them in the file":           {file: labelled(200, among("yes", "Yes", "no")), kind: "category"},
		"choose labelset":                   {file: labelled(200, lists), kind: "category"},
		"write each list in the file":       {file: labelled(200, among("a|b", "a;c")), kind: "labelset"},
		"score it as a number":              {file: labelled(200, own), kind: "ordinal"},
		"change the shares that are hidden": {file: labelled(4, among("yes", "no")), kind: "category"},
		"meant to be taken from":            {file: labelled(200, copied), kind: "text"},
		"tick the column of queries": {
			labelled(200, among("0", "1", "2")), "ordinal", func(c *Choices) { c.Metrics = []string{"ndcg"} },
		},
		"upload the file again": {
			labelled(200, among("yes", "no")), "category", func(c *Choices) { c.Group = []string{"other"} },
		},
	} {
		choices := Choices{Title: "Test", Target: "label", Inputs: []string{"text"}, Hide: 20, Public: 30}
		choices = choices.ForKind(c.kind)
		if c.change != nil {
			c.change(&choices)
		}
		outcome, _, err := Split(t.Context(), []File{{Name: "rows.csv", Content: []byte(c.file)}}, choices, nil)
		if got := said(outcome, err); !strings.Contains(got, want) || terminalWords.MatchString(got) {
			t.Errorf("want %q, got %s", want, got)
		}
	}
}
