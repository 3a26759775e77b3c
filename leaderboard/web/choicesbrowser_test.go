package web

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"mime"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"heldout/harness"
	"heldout/harness/bundle"
	"heldout/harness/folder"
	"heldout/leaderboard/site"
	"heldout/tasks"
)

// download returns the name and the content of the file that the browser is given at an address.
func (b *browser) download(address string) (name string, content []byte) {
	b.t.Helper()
	const script = `fetch(%q).then(async reply => ({
		Status: reply.status, Disposition: reply.headers.get("Content-Disposition"),
		Content: btoa(Array.from(new Uint8Array(await reply.arrayBuffer()), byte => String.fromCharCode(byte)).join("")),
	}))`
	got := evaluate[struct {
		Status      int
		Disposition string
		Content     []byte
	}](b, fmt.Sprintf(script, address))
	_, parameters, err := mime.ParseMediaType(got.Disposition)
	if got.Status != http.StatusOK || err != nil {
		b.t.Fatalf("%s gives no file, but %d:\n%s", address, got.Status, got.Content)
	}
	return parameters["filename"], got.Content
}

// link returns the address of the first link with some words.
func (b *browser) link(words string) string {
	b.t.Helper()
	return evaluate[string](b, fmt.Sprintf(`[...document.links].find(a => a.textContent === %q).href`, words))
}

// has ends the test unless a form would send these values, which are given as "name=value,value".
func (b *browser) has(form string, fields ...string) *browser {
	b.t.Helper()
	for _, field := range fields {
		name, want, _ := strings.Cut(field, "=")
		script := fmt.Sprintf(`new FormData(document.querySelector(%q)).getAll(%q).join()`, form, name)
		if got := evaluate[string](b, script); got != want {
			b.t.Fatalf("%s is %q, want %q", name, got, want)
		}
	}
	return b
}

// change picks a value in a list that then loads the page again.
func (b *browser) change(name, value string) *browser {
	b.t.Helper()
	const script = `(list => { list.value = %q; list.dispatchEvent(new Event("change")) })(document.querySelector(%q))`
	return b.follow(chromedp.Evaluate[chromedp.Void](fmt.Sprintf(script, value, "select[name="+name+"]")))
}

// showsWhole checks that a table can be seen whole on a small laptop, without scrolling sideways.
func (b *browser) showsWhole(selector string) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(915, 500))
	const script = `(box => box.scrollWidth - box.clientWidth)(document.querySelector(%q))`
	if beyond := evaluate[int](b, fmt.Sprintf(script, selector+" .scroll")); beyond > 0 {
		b.t.Errorf("%d pixels of %s are out of view", beyond, selector)
	}
}

// toggle clicks a box that is the only one of its name.
func (b *browser) toggle(name string) *browser {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(fmt.Sprintf("input[name=%q]", name))))
	return b
}

// unfold opens all that is folded away.
func (b *browser) unfold() *browser {
	b.t.Helper()
	evaluate[bool](b, `document.querySelectorAll("details").forEach(part => part.open = true), true`)
	return b
}

func (b *browser) attach(field, name string, content []byte) *browser {
	b.t.Helper()
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#new [name="+field+"]"), b.saved(name, content)))
	return b
}

// The columns of ratedReviews.
const (
	tamilText  = "பார்வையாளர்கள் எழுதிய திரைப்பட விமர்சனத்தின் முழுமையான வாசகம்"
	tamilGenre = "திரைப்படத்தின்_வகைப்பாடும்_வெளியிடப்பட்ட_காலகட்டமும்"
	tamilStars = "விமர்சகர்கள் வழங்கிய நட்சத்திரங்களின் எண்ணிக்கை"
)

// ratedReviews has the texts with the numbers from first to before end. A number always gives the same row.
func ratedReviews(first, end uint64) []byte {
	words := strings.Fields("திரைப்படத்தின் கதையமைப்பு நடிப்புத்திறன் பின்னணியிசை காட்சியமைப்பு பாடல்வரிகள் " +
		"நல்லது மோசம் அருமை நீளம் வேகம் முடிவு இயக்கம் நகைச்சுவை ஒளிப்பதிவு வசனம் சண்டை காதல் தொடக்கம் இடைவேளை")
	genres := []string{"வரலாற்றுப் புனைவுத் திரைப்படங்கள்", "குடும்ப நகைச்சுவைத் திரைப்படங்கள்"}
	file := fmt.Appendf(nil, "%s,%s,%s\n", tamilText, tamilGenre, tamilStars)
	for number := first; number < end; number++ {
		random := rand.New(rand.NewPCG(number, 2))
		var text []string
		for range 14 {
			text = append(text, words[random.IntN(len(words))])
		}
		file = fmt.Appendf(file, "%s,%s,%d\n", strings.Join(text, " "), genres[random.IntN(2)], 1+random.IntN(5))
	}
	return file
}

func TestTheFormSuggestsAgainAndItsDraftCanBeTriedInABrowser(t *testing.T) {
	inEmptyBrowser(t, func(s *server, b *browser) {
		b.become(s, organiser, "/admin").attach("file", "விமர்சனங்கள்.csv", ratedReviews(0, 400)).press("Upload")
		b.has("#choices", "target="+tamilStars, "kind=ordinal", "ranking=quadratic-kappa", "input="+tamilText)
		b.fill("[name=title]", tamilTitle, "[name=tracks]", tamilGenre).unfold()
		b.sees("a far miss costs more", "The mean size of the errors; lower is better").looks("choices-tamil")
		b.showsWhole(".rows")

		b.change("target", tamilGenre).sees("now suit " + tamilGenre)
		b.has("#choices", "kind=category", "ranking=macro-f1", "tracks=", "title="+tamilTitle)
		b.change("target", tamilStars).change("kind", "category").sees("now suit "+tamilStars, "as category")
		b.change("kind", "number").has("#choices", "ranking=rmse", "metric=rmse,spearman")
		b.fill("[name=ranking]", "ndcg").press("Split and check").sees("tick the column of queries as a group")
		b.looks("choices-refused").fill("[name=ranking]", "mae").unfold().tick("metric", "rmse")
		b.tick("slice", tamilGenre).press("Split and check").sees("The audit found no leak").looks("split-tamil")
		b.showsWhole(".columns")

		_, task := b.download(b.link("task.toml"))
		if !bytes.Contains(task, []byte(`metrics = ['mae', 'spearman']`)) {
			b.t.Errorf("the task file is\n%s", task)
		}
		name, zipped := b.download(b.link("The bundle"))
		made, err := site.OpenZippedBundle(bytes.NewReader(zipped), int64(len(zipped)), name)
		check(b.t, err)
		hidden, err := made.Test(harness.Test)
		check(b.t, err)

		// Nothing here has a Latin word to make an address of.
		b.has("#draft", "slug=").fill("[name=slug]", "விமர்சனம்").press("Create the draft").sees("cannot be a slug")
		b.fill("[name=slug]", "stars", "[name=closes]", "1 April 2026").press("Create the draft").sees("has passed")
		b.fill("[name=closes]", "1 April 2027").press("Create the draft").sees("This is a draft", tamilTitle)
		guesses := "id," + tamilStars + "\n" + strings.Join(hidden.IDs.Cells(), ",3\n") + ",3\n"
		b.press("Submit").drop("threes.csv", []byte(guesses)).sees("mae of threes.csv", "scored but unranked")
		b.press("All submissions").looks("review-tamil").press("threes.csv").sees(tamilGenre).looks("examine-tamil")
	})
}

func TestTheFormKeepsAPublishedSplitInABrowser(t *testing.T) {
	inEmptyBrowser(t, func(s *server, b *browser) {
		upload := func(firstHidden uint64) *browser {
			b.open("/admin").unfold().attach("file", "film_reviews.csv", ratedReviews(0, 200))
			b.attach("dev", "dev.csv", ratedReviews(500, 550))
			b.attach("test", "test.csv", ratedReviews(firstHidden, firstHidden+100)).press("Upload")
			return b.fill("[name=title]", tamilTitle)
		}
		b.become(s, organiser, "/")
		upload(200).sees("your development file is for practice", "your test file are the hidden ones")
		b.looks("choices-published").press("Split and check")
		b.sees("The audit found no leak", "rows 200 50 30 70")

		// Half of this test file is in the training file.
		upload(150).press("Split and check").sees("This split leaks").lacks("--test").looks("leak-published")
		b.press("Split all the files afresh").sees("The audit found no leak")
		b.press("Change the choices").has("#choices", "pool=on").toggle("pool").press("Split and check")
		b.press("Keep the split, and say that it leaks").sees("its boards will say so")
		b.has("#draft", "slug=film-reviews").press("Create the draft").sees("This is a draft", "Development", "leak")
	})
}

// taggedWords has 150 sentences of four words, the second of which is a name. The format takes
// the number of the sentence, the word, and its tag as a name; end follows each sentence.
func taggedWords(header, format, end string) []byte {
	random := rand.New(rand.NewPCG(3, 3))
	file := []byte(header)
	for sentence := range 150 {
		for _, tag := range []string{"O", "B-PER", "O", "O"} {
			file = fmt.Appendf(file, format, sentence, fmt.Sprint("சொல்", random.IntN(300)), tag)
		}
		file = append(file, end...)
	}
	return file
}

func TestTheFormTakesTaggedWordsInABrowser(t *testing.T) {
	inEmptyBrowser(t, func(s *server, b *browser) {
		table := taggedWords("line,form,entity\n", "%d,%s,%s\n", "")
		b.become(s, organiser, "/admin").attach("file", "names.csv", table).press("Upload")
		b.change("kind", "spans").press("Split and check").sees("choose the columns of sentences and of words")
		b.unfold().fill("[name=sentence]", "line", "[name=word]", "form").press("Split and check")
		b.sees("The audit found no leak", "rows 480 36 84").press("Create the draft").sees("span-f1", "majority")

		conll := taggedWords("-DOCSTART- -X- O\n\n", "%[2]sஐ POS%[3]s %[3]s\n", "\n")
		b.open("/admin").attach("file", "train.txt", conll).press("Upload").sees("The first of 600 rows")
		b.has("#choices", "target=tag3", "kind=spans").lacks("The other columns").looks("choices-conll")
		b.change("target", "tag2").has("#choices", "kind=category").press("Split and check")
		b.sees("from its column 2", "POSB-PER").press("Create the draft").sees("macro-f1", "majority")
	})
}

func TestDeletingTheBundleTooFreesItsRowsInABrowser(t *testing.T) {
	inEmptyBrowser(t, func(s *server, b *browser) {
		split := func() *browser {
			b.open("/admin").attach("file", "films.csv", ratedReviews(0, 300)).press("Upload")
			return b.press("Split and check")
		}
		b.become(s, organiser, "/")
		split().press("Create the draft").press("Publish…").press("Publish")
		s.Member("asha")
		s.do("asha", "GET "+apiRoot+"/competitions/films/data").want(http.StatusOK)
		split().sees("would give away hidden rows").looks("clash")
		b.open(standingAddress("films")).press("Delete…").toggle("forget-rows").press("Delete").sees("is deleted")
		split().sees("The audit found no leak").press("Create the draft").sees("This is a draft")
		b.open("/admin/log").sees("forgot which rows it handed out")
	})
}

func TestAnUploadedScorerMayNameNothingOnTheServerInABrowser(t *testing.T) {
	inEmptyBrowser(t, func(s *server, b *browser) {
		b.become(s, organiser, "/admin")
		for _, setting := range []string{`environment = "program"`, `image = "data.csv"`} {
			b.choose("#bundle", "own.zip", bundleWithScorer(b.t, setting)).fill("[name=slug]", "own").press("Host")
			b.sees("names an environment or an image", "Nothing yet")
		}
	})
}

// bundleWithScorer zips a bundle whose scorer has some settings.
func bundleWithScorer(t *testing.T, settings string) []byte {
	task := fmt.Sprintf(`
		name = "own"
		inputs = [%q]
		metrics = ["misses"]
		target = { name = %q }
		[scorer]
		folder = "program"
		%s`, tamilText, tamilStars, settings)
	files := folder.Folder{
		"task.toml": []byte(task), "data.csv": ratedReviews(0, 100), "program/metadata.yaml": []byte("command: true"),
	}
	dir := t.TempDir()
	check(t, files.Write(dir))
	request := tasks.Request{
		Task:  filepath.Join(dir, "task.toml"),
		Files: []string{filepath.Join(dir, "data.csv")},
		Out:   filepath.Join(dir, "bundle"),
	}
	_, err := tasks.Prepare(t.Context(), request)
	check(t, err)
	made, err := bundle.Open(request.Out)
	check(t, err)
	var zipped bytes.Buffer
	check(t, made.Archive(&zipped))
	return zipped.Bytes()
}
