package switching

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"heldout/harness/table"
	"heldout/tasks"
	recall "heldout/tasks/learner-recall"
)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-6 }

func TestTrigramsAreWittenBell(t *testing.T) {
	model := newTrigrams()
	for _, sentence := range []string{"a b c", "a b d", "x y z"} {
		model.add(strings.Fields(sentence), 1)
	}
	model.add(strings.Fields("x y z"), -1)
	// By hand: 6 words of 4 kinds, and after "b" and "a b" 2 words of 2 kinds.
	unigram := (1 + 4.0/vocabulary) / (6 + 4)
	want := (1 + 2*(1+2*unigram)/4) / 4
	if got := model.probability([]string{"a", "b", "c"}, 2); !near(got, want) {
		t.Errorf("P(c | a b) is %v, want %v", got, want)
	}
	total := (vocabulary - 4) * model.probability([]string{"a", "b", "new"}, 2)
	for _, word := range []string{"a", "b", "c", "d"} {
		total += model.probability([]string{"a", "b", word}, 2)
	}
	if !near(total, 1) {
		t.Errorf("the chances after \"a b\" sum to %v", total)
	}
}

func TestVectors(t *testing.T) {
	wanted := func() vectors { return vectors{"cat": nil, "milk": nil, "tax": nil} }
	learnt := wanted()
	for _, sentence := range []string{"cat likes milk", "milk for a cat", "tax is due"} {
		learnt.add(strings.Fields(sentence), 1)
	}
	same := learnt.similarity([]string{"cat", "milk"}, 0)
	apart := learnt.similarity([]string{"cat", "tax"}, 0)
	if !near(same, 1) || math.Abs(apart) > 0.3 {
		t.Errorf("words that always meet have similarity %v, and those that never do %v", same, apart)
	}

	given := wanted()
	if err := given.read(table.Bytes("v.txt", []byte("4 2\ncat 1 0\nmilk 3 4\ndog 1 1\ntax -1 0\n"))); err != nil {
		t.Fatal(err)
	}
	if got := given.similarity(strings.Fields("milk the cat tax"), 2); !near(got, (0.6-1)/2) {
		t.Errorf("the mean of the cosines 0.6 and -1 is not %v", got)
	}
	for file, want := range map[string]string{
		"cat 1 0\nmilk 1\n": `v.txt:2: the vector of "milk" has a length of 1`,
		"cat 1 NaN\n":       `v.txt:1: "NaN" is no number`,
		"chat 1 0\n":        "no word of the text",
	} {
		err := wanted().read(table.Bytes("v.txt", []byte(file)))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", file, err, want)
		}
	}
}

func TestEarlierMentionReachesBackThreeSentences(t *testing.T) {
	rows := must(
		tasks.ReadFile(
			t.Context(),
			"word-predictability",
			table.Bytes("cloze.csv", []byte(`text,sent_id,sentence,position,word,cloze
a,1,An owl met a fox.,2,owl,0.1
a,2,It rained on a hen.,2,rained,0.1
a,3,It snowed.,2,snowed,0.1
a,4,The owl left.,2,owl,0.9
a,5,The fox left.,2,fox,0.1
a,6,Dog eats dog.,3,dog,0.9
b,1,The dog slept.,2,dog,0.1
`)),
		),
	)
	var got []bool
	for _, g := range must(gapsOf(rows)).list {
		got = append(got, g.mentioned)
	}
	if want := []bool{false, false, false, true, false, true, false}; !slices.Equal(got, want) {
		t.Errorf("mentioned is %v, want %v", got, want)
	}
}

// A training word's features must be those that it would have as a test word.
func TestOwnSentenceIsLeftOut(t *testing.T) {
	own := gapSet{[][]string{{"grey", "cat", "purrs"}}, []gap{{index: 1}, {index: 2}}}
	others := gapSet{sentences: [][]string{{"grey", "cat", "sleeps"}, {"it", "purrs"}}}
	with := must(Predictability{}.newLanguage(t.Context(), own))
	without := must(Predictability{}.newLanguage(t.Context(), own))
	with.learn(own)
	with.learn(others)
	without.learn(others)
	got := with.describe(own, true)
	want := without.describe(own, false)
	for i := range got {
		if !slices.EqualFunc(got[i].Value, want[i].Value, near) {
			t.Errorf("the features are %v, want %v", got[i].Value, want[i].Value)
		}
	}
}

// In the sample, the constrained words are the nouns that usually follow their adjective.
func TestTrigramsAloneFindTheSamplesSignal(t *testing.T) {
	rows := must(tasks.ReadFile(t.Context(), "word-predictability",
		table.Bytes("sample", must(tasks.Sample("word-predictability")))))
	rows.Task.Inputs = slices.DeleteFunc(rows.Task.Inputs, recall.IsSurprisal)
	var train, test []int32
	for row, sentence := range rows.Columns[recall.SentenceColumn].Codes {
		if sentence%4 == 0 {
			test = append(test, int32(row))
		} else {
			train = append(train, int32(row))
		}
	}
	estimate := must(Predictability{L2: DefaultL2}.Estimate(t.Context(), rows.Select(train), rows.Select(test)))
	called, right := 0.0, 0.0
	for i, row := range test {
		if estimate.Chances[i] >= estimate.Cut {
			called++
			right += rows.Values()[row]
		}
	}
	if usual := stat.Mean(rows.Values(), nil); !(right/called > 3*usual) {
		t.Errorf("%v of %v words called constrained are, against %.2f of all", right, called, usual)
	}
}
