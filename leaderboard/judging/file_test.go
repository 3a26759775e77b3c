package judging_test

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heldout/harness/folder"
	"heldout/leaderboard/judging"
)

const (
	top     = "name = \"pilot\"\ntitle = \"A study\"\nconsent = \"Do you agree?\"\n"
	methods = "[reading.methods]\none = \"story.json\"\ntwo = \"story.json\"\n"
	rating  = "[rating]\nitems = \"items.csv\"\ntext = \"output\"\n"
	scale   = "[[rating.scale]]\nname = \"Fluency\"\nquestion = \"Is it fluent?\"\npoints = [\"No\", \"Yes\"]\n"
)

var tables = folder.Folder{
	"story.json": []byte(`{"text": "The chien ran all the way to the maison that night.", "words": [
		{"word": "dog", "translation": "chien", "mentions": 1}, {"word": "house", "translation": "maison", "mentions": 4}]}`),
	"story.html": []byte(`<main>The <span title="dog">chien</span> ran.</main>`),
	"corpus.txt": []byte("The dog ran all the way to the house that night.\nA dog barked at the passing postman.\n" +
		"Dog eat dog, as they often say.\nThey painted their house a pale blue.\nMy hotdog was cold and rather small.\n"),
	"quiz.csv":   []byte("word,right,wrong\ndog,A dog barked.,We live in a dog.\n"),
	"plural.csv": []byte("word,right,wrong\ndog,Dogs bark.,We live in a dog.\n"),
	"items.csv":  []byte("source,system,output\ns1,a,x\ns2,a,y\ns1,b,z\ns2,b,w\ns3,a,v\ns3,b,u\n"),
	"cases.csv": []byte("lang,source,system,output\nHindi,s1,a,x\nhindi,s1,b,y\nHindi,s2,A,z\nHindi,s2,b,w\n" +
		"Hindi,s3,a,v\nHindi,s3,b,u\n"),
	"pairs.csv":  []byte("lang,better,worse\nHindi,a,b\nHINDI,c,d\n"),
	"blank.csv":  []byte("source,output\ns1,\ns2,\n"),
	"checks.csv": []byte("output,Fluency\nnonsense,3\n"),
}

func read(text string, seed uint64) (*judging.Study, error) {
	files := maps.Clone(tables)
	files["study.toml"] = []byte(text)
	uploaded, err := judging.Uploaded(files)
	if err != nil {
		return nil, err
	}
	return judging.Reader{Files: uploaded, Random: rand.New(rand.NewPCG(seed, 0))}.Read()
}

func TestAMistakeIsRefusedWithItsRemedy(t *testing.T) {
	reading := top + "[reading]\nreaders = 2\n"
	for words, text := range map[string]string{
		"give consent":                     "name = \"a\"\ntitle = \"A\"\n" + rating + scale,
		"either a section [reading]":       top,
		`no key "rating.rater"`:            top + rating + "rater = 3\n" + scale,
		"takes a whole number":             top + rating + "raters = \"3\"\n" + scale,
		"raters is -1":                     top + rating + "raters = -1\n" + scale,
		"give show or source":              top + rating + "system = \"system\"\n" + scale,
		"show has the column of systems":   top + rating + "system = \"system\"\nshow = [\"System\"]\n" + scale,
		"no source has two texts":          top + rating + "source = \"output\"\nchoice = \"Which?\"\n",
		`checks.csv:2: Fluency is "3"`:     top + rating + "checks = \"checks.csv\"\n" + scale,
		"output is empty in every row":     top + strings.Replace(rating, "items.csv", "blank.csv", 1) + scale,
		"its own name of letters":          top + rating + scale + scale,
		"1 switched word (house)":          reading + "quiz = \"quiz.csv\"\n" + methods,
		`plural.csv:2: "Dogs bark." lacks`: reading + "quiz = \"plural.csv\"\n" + methods,
		"not what heldout switch --json":   reading + "quiz = \"quiz.csv\"\n" + methods + "three = \"story.html\"\n",
	} {
		if _, err := read(text, 1); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}

func TestAPoolOrASystemInAnotherCaseIsTheSame(t *testing.T) {
	section := strings.Replace(rating, "items.csv", "cases.csv", 1) +
		"source = \"source\"\nsystem = \"system\"\nby = \"lang\"\nchoice = \"Which?\"\nchecks = \"pairs.csv\"\n"
	study, err := read(top+section, 1)
	if err != nil {
		t.Fatal(err)
	}
	// Three pairs, and two checks.
	if len(study.Questions) != 5 || len(study.Checks["Hindi"]) != 2 || len(study.Pools()) != 1 {
		t.Fatalf("there are %d questions in the pools %q, with %v", len(study.Questions), study.Pools(), study.Checks)
	}
	for _, q := range study.Questions[:3] {
		if systems := slices.Sorted(slices.Values(q.Systems)); !slices.Equal(systems, []string{"a", "b"}) {
			t.Errorf("a question compares %q", systems)
		}
	}
}

func TestAnUploadCannotNameTheServersFiles(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	if err := os.WriteFile("own.csv", tables["items.csv"], 0o600); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"own.csv", filepath.Join(dir, "own.csv"), "../" + filepath.Base(dir) + "/own.csv"} {
		quoted := "'" + name + "'\n"
		for _, section := range []string{
			"[rating]\ntext = \"output\"\nitems = " + quoted + scale,
			rating + "checks = " + quoted + scale,
			"[reading]\nreaders = 1\nquiz = " + quoted + methods,
			"[reading]\nreaders = 1\ncorpus = " + quoted + methods,
			"[reading]\nreaders = 1\nquiz = \"quiz.csv\"\n" + methods + "three = " + quoted,
		} {
			if _, err := read(top+section, 1); err == nil || !strings.Contains(err.Error(), "not among the files") {
				t.Errorf("%s\ngives %v", section, err)
			}
		}
	}
}

func TestAQuizFromACorpusPutsAWordInAnothersPlace(t *testing.T) {
	// The story's own sentence, one with the word twice and one with it inside another are all passed over.
	want := [][]string{
		{"A chien barked at the passing postman.", "They painted their chien a pale blue."},
		{"They painted their maison a pale blue.", "A maison barked at the passing postman."},
	}
	for seed := range uint64(10) {
		study, err := read(top+"[reading]\nreaders = 2\ncorpus = \"corpus.txt\"\n"+methods, seed)
		if err != nil {
			t.Fatal(err)
		}
		for i, q := range study.Questions {
			if !slices.Equal(q.Texts, want[i%2]) || q.Cells[2] != []string{"yes", "no"}[i%2] {
				t.Errorf("question %d is %+v", i, q)
			}
		}
	}
}

func TestABatchNeverPartsASource(t *testing.T) {
	study, err := read(top+rating+"source = \"source\"\nbatch = 5\n"+scale, 1)
	if err != nil {
		t.Fatal(err)
	}
	if len(study.Lots) != 2 || len(study.Lots[0].Questions) != 4 || len(study.Lots[1].Questions) != 2 {
		t.Fatalf("3 sources of 2 texts make the batches %+v", study.Lots)
	}
	if last := study.Lots[1].Questions; study.Questions[last[0]].Cells[0] != study.Questions[last[1]].Cells[0] {
		t.Errorf("the last batch mixes sources: %v", last)
	}
}
