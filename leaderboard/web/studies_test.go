package web

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"html"
	"maps"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"heldout/harness"
	"heldout/harness/bundle"
	"heldout/harness/folder"
	"heldout/harness/table"
	"heldout/leaderboard"
	"heldout/leaderboard/judging"
	"heldout/leaderboard/site"
	"heldout/leaderboard/sitetest"
	"heldout/tasks"
)

const studyTop = `name = "pilot"
title = "A short study"
consent = "We ask for **ten minutes** of your time."
code = "C0DE42"
`

var readingMethods = []string{"factor-graph", "high-frequency", "manual", "random"}

// readingFiles has 4 methods and 4 words. A story tells its method by its number of sheep,
// and only the right sentences end in a full stop.
func readingFiles(readers int) folder.Folder {
	files := folder.Folder{"quiz.csv": []byte(`word,right,wrong
wife,My wife loves to go shopping every weekend.,The wife was too big to explore on our own!
window,She opened the window to let in some air.,He ate a window for breakfast!
chain,The dog pulled at its ___.,Chain fell from the sky all day!
comb,He ran a comb through his hair.,We sailed across the comb!
`)}
	study := studyTop + fmt.Sprintf("instructions = \"Read the story at your own pace.\"\n"+
		"[reading]\nreaders = %d\nquiz = \"quiz.csv\"\n[reading.methods]\n", readers)
	for i, method := range readingMethods {
		study += fmt.Sprintf("%s = \"%[1]s.json\"\n", method)
		files[method+".json"] = fmt.Appendf(nil, `{"text": "The farmer's edzino looked out of the fenestro, `+
			`and counted %d sheep.\n\nThen she sold her kombilo to buy him a cheno for his <watch>.", "words": [
			{"word": "wife", "translation": "edzino", "mentions": 4},
			{"word": "window", "translation": "fenestro", "mentions": 1},
			{"word": "chain", "translation": "cheno", "mentions": 1},
			{"word": "comb", "translation": "kombilo", "mentions": 1}]}`, i)
	}
	files["study.toml"] = []byte(study)
	return files
}

const ratingScales = `[[rating.scale]]
name = "Accuracy"
question = "Does it mean the same as the sources?"
points = ["No", "Partly", "Yes"]
[[rating.scale]]
name = "Fluency"
question = "Would a bilingual say it?"
points = ["Never", "Perhaps", "Surely"]
`

// ratingFiles has two systems for each source. Only the better one's texts say "accha".
func ratingFiles(sources int, settings string) folder.Folder {
	items := "lang,original_l1,original_l2,system,generated\n"
	for i := range sources {
		source := fmt.Sprintf("Hindi,Room %d is good,कमरा %[1]d अच्छा है", i)
		rows := []string{
			fmt.Sprintf("%s,careful,@Room %d accha hai\n", source, i),
			fmt.Sprintf("%s,sloppy,<b>Room</b> %d is hai\n", source, i),
		}
		items += rows[i%2] + rows[1-i%2]
	}
	return folder.Folder{
		"items.csv": []byte(items),
		"checks.csv": []byte("lang,original_l1,original_l2,generated,Accuracy,Fluency,better,worse\n" +
			"Hindi,The tea is good,चाय अच्छी है,Purple monkey,1,1 2,Tea accha hai,Purple monkey\n"),
		"study.toml": []byte(studyTop + `instructions = "Judge each sentence against its sources."
[rating]
items = "items.csv"
show = ["original_l1", "original_l2"]
text = "generated"
system = "system"
by = "lang"
checks = "checks.csv"
` + settings),
	}
}

func (s *server) hostStudy(files folder.Folder) site.Study {
	s.T.Helper()
	uploaded, err := judging.Uploaded(files)
	check(s.T, err)
	study, err := s.Organiser.HostStudy(s.T.Context(), uploaded)
	check(s.T, err)
	return study
}

func (s *server) studyResults(study site.Study) *judging.Results {
	s.T.Helper()
	record, err := s.Organiser.StudyRecord(s.T.Context(), study)
	check(s.T, err)
	results, err := record.Results()
	check(s.T, err)
	return results
}

func (s *server) studyExport(name string) string {
	s.T.Helper()
	return s.do(organiser, "GET /admin/studies/pilot/export?table="+name).want(http.StatusOK).Body.String()
}

// participant is a scripted person from a crowd platform.
type participant struct {
	t       testing.TB
	handler http.Handler
	address string
}

func (s *server) participant(study site.Study, id string) participant {
	link := site.StudyLink{StudyID: study.ID, Pool: study.Content.Pools()[0], CrowdID: id}
	return participant{s.T, s.handler, studyAddress(link)}
}

func (p participant) send(method, form string) reply {
	got := reply{httptest.NewRecorder(), p.t}
	p.handler.ServeHTTP(got, request(method+" "+p.address+" "+form))
	return got
}

func (p participant) page() string { return p.send("GET", "").want(http.StatusOK).Body.String() }

func (p participant) post(form string) { p.send("POST", form).want(http.StatusSeeOther) }

var (
	positionField = regexp.MustCompile(`name="position" value="(\d+)"`)
	optionText    = regexp.MustCompile(`<span dir="auto">(.*?)</span></label>`)
	sheepCount    = regexp.MustCompile(`counted (\d) sheep`)
)

// work answers each page that is left with the fields that answer gives, and returns the last page.
func (p participant) work(answer func(page string) string) string {
	for {
		page := p.page()
		position := positionField.FindStringSubmatch(page)
		if position == nil {
			return page
		}
		p.post("position=" + position[1] + "&" + answer(page))
	}
}

// pickMarked returns the field that chooses the first of two texts if that has a mark, or else the second.
func pickMarked(page, mark string) string {
	if strings.Contains(html.UnescapeString(optionText.FindStringSubmatch(page)[1]), mark) {
		return "scale-0=1"
	}
	return "scale-0=2"
}

func carefulRating(page string) string {
	if strings.Contains(page, "accha") {
		return "scale-0=3&scale-1=3"
	}
	return "scale-0=1&scale-1=2"
}

func TestReadersEndInEvenGroupsAndTheFIsSciPys(t *testing.T) {
	sitetest.EachDatabase(t, func(t *testing.T, database string) {
		s := serve(sitetest.NewWorld(t, database, sitetest.Small, site.Hosting{}), Options{})
		other, err := Handler(s.On(database).Site, Options{})
		check(t, err)
		study := s.hostStudy(readingFiles(40))
		random := rand.New(rand.NewPCG(19, 0))
		chances := []float64{0.8, 0.6, 0.9, 0.5}
		recalls := make([][]float64, len(chances))
		rightFirst := 0
		for i := range 160 {
			s.Pass(10 * time.Minute)
			p := s.participant(study, fmt.Sprint("reader-", i))
			p.post("agree=yes")
			// The rest goes to another server, as after a restart.
			p.handler = other
			method, _ := strconv.Atoi(sheepCount.FindStringSubmatch(p.page())[1])
			p.post("position=0")
			if i%7 == 3 && i < 145 {
				p.post("position=1&scale-0=1")
				continue
			}
			right := 0.0
			last := p.work(func(page string) string {
				if pickMarked(page, ".") == "scale-0=1" {
					rightFirst++
				}
				if random.Float64() >= chances[method] {
					return pickMarked(page, "!")
				}
				right++
				return pickMarked(page, ".")
			})
			if !strings.Contains(last, "C0DE42") {
				t.Fatalf("no code at the end:\n%s", last)
			}
			recalls[method] = append(recalls[method], right/4)
		}

		// 21 left, and 139 stayed.
		results := s.studyResults(study)
		for i, group := range results.Progress {
			if group.Finished != len(recalls[i]) || group.Finished < 34 || group.Finished > 35 {
				t.Errorf("%+v, where %d finished; want 34 or 35", group, len(recalls[i]))
			}
		}
		// 556 tosses of a coin lie within 5 standard deviations of 278.
		if rightFirst < 219 || rightFirst > 337 {
			t.Errorf("the right sentence came first %d times in 556", rightFirst)
		}
		if want := textbookF(recalls); math.Abs(results.ANOVA.F-want) > 1e-9 || results.ANOVA.P > 0.001 {
			t.Errorf("F is %v with p %v; the readers' own counts give %v", results.ANOVA.F, results.ANOVA.P, want)
		}
		s.do(organiser, "GET /admin/studies/pilot").want(http.StatusOK, "one-way", "Welch", "/pilot/plot")
		s.do(organiser, "GET /admin/studies/pilot/plot").want(http.StatusOK, "PNG")
		t.Run("scipy", func(t *testing.T) {
			if want := sciPyF(t, s.studyExport("data")); math.Abs(results.ANOVA.F-want) > 1e-9 {
				t.Errorf("F is %v, and SciPy's %v", results.ANOVA.F, want)
			}
		})
	})
}

func textbookF(groups [][]float64) float64 {
	var count, sum, squares, explained float64
	for _, group := range groups {
		var own float64
		for _, value := range group {
			own += value
			squares += value * value
		}
		count += float64(len(group))
		sum += own
		explained += own * own / float64(len(group))
	}
	k := float64(len(groups))
	return (explained - sum*sum/count) / (k - 1) / ((squares - explained) / (count - k))
}

func sciPyF(t *testing.T, export string) float64 {
	if exec.CommandContext(t.Context(), "python3", "-c", "import scipy").Run() != nil {
		t.Skip("python3 has no SciPy")
	}
	python := exec.CommandContext(t.Context(), "python3", "-c", `import csv, sys
from scipy.stats import f_oneway
groups = {}
for row in csv.DictReader(sys.stdin):
    groups.setdefault(row["method"], {}).setdefault(row["person"], []).append(int(row["correct"]))
print(f_oneway(*[[sum(own) / len(own) for own in people.values()] for people in groups.values()]).statistic)`)
	python.Stdin = strings.NewReader(export)
	printed, err := python.Output()
	check(t, err)
	f, err := strconv.ParseFloat(strings.TrimSpace(string(printed)), 64)
	check(t, err)
	return f
}

func TestAReaderSeesNeitherTheOriginalWordsNorTheQuizEarly(t *testing.T) {
	s := newServer(t, site.Hosting{}, Options{})
	p := s.participant(s.hostStudy(readingFiles(1)), "5f3a")
	s.log.Reset()
	seen := p.page()
	p.post("agree=yes")
	seen += p.send("GET", "").want(http.StatusOK, "edzino", "&lt;watch&gt;").Body.String()
	if found := regexp.MustCompile(`(?i)quiz|question|sentence`).FindString(seen); found != "" {
		t.Errorf("%q is seen before the reading ends", found)
	}
	p.post("position=0")
	p.work(func(page string) string {
		if strings.Contains(page, "sheep") {
			t.Error("the story is shown in the quiz")
		}
		seen += page
		return pickMarked(page, ".")
	})
	secrets := regexp.MustCompile(`(?i)wife|window|chain|comb|C0DE42|pilot|` + strings.Join(readingMethods, "|"))
	if found := secrets.FindString(seen); found != "" || !strings.Contains(seen, "Cheno fell from the sky") {
		t.Errorf("%q is seen before the end, or a capital is lost", found)
	}
	// httptest's requests come from 192.0.2.1.
	if log := s.log.String(); strings.Contains(log, "192.0.2.1") || strings.Contains(log, "5f3a") {
		t.Errorf("the log tells who took part:\n%s", log)
	}
}

func TestPlacesAreGivenOutAgainAndNothingIsAnsweredTwice(t *testing.T) {
	sitetest.EachDatabase(t, func(t *testing.T, database string) {
		s := serve(sitetest.NewWorld(t, database, sitetest.Small, site.Hosting{}), Options{})
		study := s.hostStudy(ratingFiles(1, "raters = 1\n"+ratingScales))
		slow, careless, careful := s.participant(study, "slow"), s.participant(study, "b"), s.participant(study, "c")
		slow.post("agree=yes")
		slow.post("agree=yes")
		slow.send("POST", "position=0&scale-0=2").want(http.StatusBadRequest, `value="2" required checked`)
		slow.send("POST", "position=0&scale-0=2&scale-1=4").want(http.StatusBadRequest)
		slow.post("position=0&scale-0=1&scale-1=1")
		slow.post("position=0&scale-0=3&scale-1=3")
		slow.post("position=2&scale-0=3&scale-1=3")

		s.Pass(59 * time.Minute)
		careless.post("agree=yes")
		careless.send("GET", "").want(http.StatusOK, "Every place is taken")
		s.Pass(time.Minute)
		slow.send("GET", "").want(http.StatusOK, "Question 2 of 3")
		careless.post("agree=yes")
		slow.post("position=1&scale-0=1&scale-1=1")
		slow.send("GET", "").want(http.StatusOK, "gone to someone else")

		careless.work(func(string) string { return "scale-0=3&scale-1=3" })
		careful.post("agree=yes")
		check(t, s.Organiser.ChangeStudy(t.Context(), "pilot", site.CloseStudy))
		s.participant(study, "late").send("GET", "").want(http.StatusOK, "This study is closed")
		careful.work(carefulRating)
		s.participant(study, "a@example.org").send("POST", "agree=yes").want(http.StatusBadRequest)
		s.participant(study, "{{%PROLIFIC_PID%}}").send("GET", "").want(http.StatusBadRequest)

		backup := filepath.Join(t.TempDir(), "backup.db")
		check(t, s.Backup(t.Context(), backup))
		restored := s.On(sitetest.SQLite(t))
		check(t, restored.Restore(t.Context(), backup))
		var err error
		s.handler, err = Handler(restored.Site, Options{})
		check(t, err)

		const want = "lang,original_l1,original_l2,system,generated,Accuracy_1,Fluency_1,Annotator_1_Id\n" +
			"Hindi,Room 0 is good,कमरा 0 अच्छा है,careful,'@Room 0 accha hai,3,3,p3\n" +
			"Hindi,Room 0 is good,कमरा 0 अच्छा है,sloppy,<b>Room</b> 0 is hai,1,2,p3\n"
		if got := s.studyExport("data"); got != want {
			t.Errorf("the data is\n%s\nwant\n%s", got, want)
		}
		people := regexp.MustCompile(`\np1,slow,left,.*,1,0\np2,b,flagged,.*,3,1\np3,c,finished,.*,3,0\n$`)
		if got := s.studyExport("people"); !people.MatchString(got) {
			t.Errorf("the people are\n%s", got)
		}
		if got := s.studyExport("answers"); strings.Count(got, "\n") != 1+1+3+3 {
			t.Errorf("want 7 answers, got\n%s", got)
		}

		check(t, s.Organiser.ChangeStudy(t.Context(), "pilot", site.ReopenStudy))
		sitetest.Refused(
			t,
			s.Organiser.ChangeStudy(t.Context(), "pilot", site.DeleteStudy),
			leaderboard.Conflict,
			"close",
		)
		check(t, s.Organiser.ChangeStudy(t.Context(), "pilot", site.CloseStudy))
		check(t, s.Organiser.ChangeStudy(t.Context(), "pilot", site.DeleteStudy))
		careful.send("GET", "").want(http.StatusNotFound)
		if record, err := s.Organiser.StudyRecord(t.Context(), study); err != nil || len(record.People) > 0 {
			t.Errorf("%d people outlive their study (%v)", len(record.People), err)
		}
	})
}

func TestACrowdOnTwoServersFillsEachPlaceOnce(t *testing.T) {
	sitetest.EachDatabase(t, func(t *testing.T, database string) {
		s := serve(sitetest.NewWorld(t, database, sitetest.Small, site.Hosting{}), Options{})
		study := s.hostStudy(readingFiles(3))
		servers := []site.Visitor{s.Organiser.Visitor, s.On(database).Organiser.Visitor}
		var crowd sync.WaitGroup
		for i := range 40 {
			crowd.Go(func() {
				link := site.StudyLink{StudyID: study.ID, Cookie: fmt.Sprint(i / 2)}
				if err := servers[i%2].JoinStudy(t.Context(), link); err != nil {
					t.Error(err)
				}
			})
		}
		crowd.Wait()
		for _, group := range s.studyResults(study).Progress {
			if group.Working != 3 {
				t.Errorf("%+v; want 3 at work", group)
			}
		}
	})
}

func TestRatingsAndChoicesRankSystemsAndMakeCSPref(t *testing.T) {
	for name, test := range map[string]struct {
		settings      string
		answer        func(page string) string
		better, worse float64
	}{
		"scales": {ratingScales, carefulRating, 3, 1},
		"choice": {`choice = "Which?"`, func(page string) string { return pickMarked(page, "accha") }, 1, 0},
	} {
		t.Run(name, func(t *testing.T) {
			s := newServer(t, site.Hosting{}, Options{})
			study := s.hostStudy(ratingFiles(30, test.settings))
			for i := range 3 * len(study.Content.Lots) {
				p := s.participant(study, fmt.Sprint("rater", i))
				p.post("agree=yes")
				p.work(func(page string) string {
					if found := regexp.MustCompile(`careful|sloppy|<b>`).FindString(page); found != "" {
						t.Errorf("a rater sees %q", found)
					}
					return test.answer(page)
				})
			}
			results := s.studyResults(study)
			first, second := results.Rankings[0].Systems[0], results.Rankings[0].Systems[1]
			if first.System != "careful" || first.Score.Value != test.better || second.Score.Value != test.worse ||
				first.Tier != 1 || second.Tier != 2 || results.Rankings[0].Sources != 30 {
				t.Errorf("the ranking is %+v", results.Rankings[0])
			}
			if alpha := results.Alphas[study.Content.Scales[0].Name][0]; alpha.Alpha != 1 {
				t.Errorf("raters who always agree have %+v", alpha)
			}

			pairs, err := tasks.ReadFile(t.Context(), "cspref", table.Bytes("export", []byte(s.studyExport("data"))))
			check(t, err)
			for row, label := range pairs.Values() {
				side := []string{"sent_1", "sent_2"}[int(label)]
				if chosen := pairs.Columns[side].At(row); !strings.HasPrefix(chosen, "@Room") {
					t.Errorf("CSPref prefers %q", chosen)
				}
			}
			if pairs.Len() != 30 {
				t.Errorf("CSPref has %d pairs, want 30", pairs.Len())
			}
		})
	}
}

func TestReplayedRatingsGiveThePapersAlphas(t *testing.T) {
	published, err := os.ReadFile("../../../shared/data/cspref/ratings.csv")
	if err != nil || testing.Short() {
		t.Skip("this needs ../shared/data, and is not short")
	}
	records, err := csv.NewReader(bytes.NewReader(published)).ReadAll()
	check(t, err)
	s := newServer(t, site.Hosting{}, Options{})
	study := s.hostStudy(folder.Folder{"ratings.csv": published, "study.toml": []byte(studyTop + `[rating]
items = "ratings.csv"
show = ["original_l1", "original_l2"]
text = "generated"
by = "lang"
` + ratingScales)})
	visitor := s.Organiser.Visitor
	arrivals := map[int]int{}
	for i, lot := range slices.Repeat(study.Content.Lots, 3) {
		s.Pass(time.Second)
		link := site.StudyLink{StudyID: study.ID, Pool: lot.Pool, CrowdID: fmt.Sprint(i)}
		check(t, visitor.JoinStudy(t.Context(), link))
		turn, err := visitor.StudyTurn(t.Context(), link)
		check(t, err)
		arrivals[turn.Person.Lot]++
		rater := arrivals[turn.Person.Lot]
		for position, step := range turn.Study.Steps(turn.Person) {
			cells := turn.Study.Questions[step.Question].Cells
			row := slices.IndexFunc(records, func(r []string) bool { return r[2] == cells[2] && r[0] == cells[0] })
			accuracy, _ := strconv.Atoi(records[row][slices.Index(records[0], fmt.Sprint("Accuracy_", rater))])
			fluency, _ := strconv.Atoi(records[row][slices.Index(records[0], fmt.Sprint("Fluency_", rater))])
			check(t, visitor.AnswerStudy(t.Context(), link, position, []int{accuracy, fluency}))
		}
	}
	got := map[string]string{}
	for scale, alphas := range s.studyResults(study).Alphas {
		for _, alpha := range alphas {
			got[scale+" "+alpha.By] = fmt.Sprintf("%.3f of %d", float64(alpha.Alpha), alpha.Rows)
		}
	}
	// Kuwanto et al. (2024), Table 8.
	want := map[string]string{
		"Accuracy Hindi": "0.720 of 2700", "Accuracy Malayalam": "0.423 of 2700", "Accuracy Tamil": "0.445 of 2700",
		"Fluency Hindi": "0.646 of 2700", "Fluency Malayalam": "0.405 of 2700", "Fluency Tamil": "0.321 of 2700",
	}
	if !maps.Equal(got, want) {
		t.Errorf("the alphas are %v, want %v", got, want)
	}
	if header, _, _ := strings.Cut(s.studyExport("data"), "\n"); header != strings.Join(records[0], ",") {
		t.Errorf("the export's columns are %s, and not those of the published file", header)
	}
}

// hostTexts hosts a competition of texts in which one team says "accha" on every row, and the other never.
func (s *server) hostTexts() {
	s.T.Helper()
	out := filepath.Join(s.T.TempDir(), "bundle")
	_, err := tasks.Prepare(s.T.Context(), tasks.Request{Task: "cs-generation", Out: out, Seed: "1"})
	check(s.T, err)
	b, err := bundle.Open(out)
	check(s.T, err)
	_, err = s.Organiser.Host(s.T.Context(), b, site.Hosting{Slug: "mixing"})
	check(s.T, err)
	rows, err := b.Test(harness.Test)
	check(s.T, err)
	for team, word := range map[string]string{"asha": "accha", "bo": "so-so"} {
		file := "id,mixed\n"
		for _, id := range rows.IDs.All() {
			file += fmt.Sprintf("%s,%s for %[1]s\n", id, word)
		}
		_, err := s.Member(team).Submit(s.T.Context(), "mixing", sitetest.Upload([]byte(file)))
		check(s.T, err)
	}
	s.Pass(time.Minute)
}

func entryFiles(competition string) folder.Folder {
	section := fmt.Sprintf("[rating]\ncompetition = %q\nrows = 4\nraters = 2\n", competition)
	return folder.Folder{"study.toml": []byte(studyTop + section + ratingScales)}
}

func TestPeopleRankTheFinalEntriesOfACompetition(t *testing.T) {
	s := newServer(t, site.Hosting{}, Options{})
	s.hostTexts()
	for competition, words := range map[string]string{"mixing": "has not closed", slug: "are not texts"} {
		files, err := judging.Uploaded(entryFiles(competition))
		check(t, err)
		if _, err = s.Organiser.HostStudy(t.Context(), files); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("a study of %s gives %v, want %q", competition, err, words)
		}
	}
	_, err := s.Organiser.Amend(t.Context(), "mixing",
		leaderboard.Changes{leaderboard.PhaseSetting(harness.Test, leaderboard.SetCloses): "now"})
	check(t, err)
	s.Pass(time.Minute)
	study := s.hostStudy(entryFiles("mixing"))
	for _, id := range []string{"a", "b"} {
		p := s.participant(study, id)
		p.post("agree=yes")
		p.work(carefulRating)
	}
	rated := regexp.MustCompile(`(?m)^([^,]+),[^,]+,(?:asha,accha|bo,so-so) for ([^,]+),`)
	teams := map[string]int{}
	for _, row := range rated.FindAllStringSubmatch(s.studyExport("data"), -1) {
		teams[row[1]]++
		teams[row[2]]++
	}
	if !slices.Equal(slices.Collect(maps.Values(teams)), []int{4, 4, 4, 4}) {
		t.Errorf("the teams were not rated on the same 4 rows:\n%s", s.studyExport("data"))
	}

	shown := func(want bool) {
		t.Helper()
		linked := strings.Contains(s.do("", "GET /competitions/mixing").Body.String(), "Judged by people")
		if served := s.do(
			"",
			"GET /competitions/mixing/judged",
		).Code == http.StatusOK; linked != want ||
			served != want {
			t.Fatalf("the ranking is linked: %v, and served: %v; want %v", linked, served, want)
		}
	}
	s.do(organiser, "POST /admin/studies/pilot change=publish").want(http.StatusSeeOther)
	shown(false)
	check(t, s.Organiser.Reveal(t.Context(), "mixing"))
	shown(true)
	page := s.do("", "GET /competitions/mixing/judged").want(http.StatusOK, "mean Fluency", "3.00").Body.String()
	if strings.Index(page, "<bdi>asha<") > strings.Index(page, "<bdi>bo<") || strings.Contains(page, study.ID) {
		t.Errorf("the order is wrong, or the link is given away:\n%s", page)
	}
	s.do(organiser, "POST /admin/studies/pilot change=unpublish").want(http.StatusSeeOther)
	shown(false)

	check(t, s.Organiser.ChangeStudy(t.Context(), "pilot", site.PublishStudy))
	check(t, s.Organiser.DeleteUser(t.Context(), "asha"))
	page = s.do("", "GET /competitions/mixing/judged").want(http.StatusOK, "<bdi>bo<").Body.String()
	if strings.Contains(page+s.studyExport("data"), "asha") {
		t.Error("the name of a deleted account is still shown")
	}
	view, err := s.Organiser.Competition(t.Context(), "mixing")
	check(t, err)
	check(t, s.Organiser.Delete(t.Context(), view, site.Deletion{Name: "mixing"}))
	s.do(organiser, "GET /admin/studies/pilot").want(http.StatusOK, "mean Fluency", "3.00")
}
