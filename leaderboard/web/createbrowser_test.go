package web

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"heldout/harness"
	"heldout/leaderboard"
	"heldout/leaderboard/site"
	"heldout/leaderboard/sitetest"
)

const tamilTitle = "தமிழ்நாட்டுத் திரைப்பட விமர்சனங்களில் உணர்வுகளைக் கண்டறிவதற்கான பகிர்வுப்பணி"

// reviews has 300 texts that are each rated three times, and a column that gives the label away.
func reviews() []byte {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("படம் கதை நடிப்பு இசை காட்சி பாடல் நல்ல மோசம் அருமை நீளம் வேகம் முடிவு " +
		"film plot cast music scene song good bad fine long fast ending hero comedy")
	file := []byte("text,verdict,language,label\n")
	for range 300 {
		var text []string
		for range 12 {
			text = append(text, words[random.IntN(len(words))])
		}
		label := random.IntN(2)
		for rater := range 3 {
			file = fmt.Appendf(file, "%s,%s,%s,%s\n", strings.Join(text, " "), []string{"down", "up"}[label],
				[]string{"ta", "en", "ta"}[rater], []string{"negative", "positive"}[label])
		}
	}
	return file
}

func guessing(*harness.Task) []site.Baseline {
	guess := func(_ context.Context, train, test harness.Dataset) (harness.Predictions, error) {
		return train.Guess(test.Len()), nil
	}
	return []site.Baseline{{Name: "majority", Run: guess}}
}

func (b *browser) tick(name, value string) *browser {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(fmt.Sprintf("input[name=%q][value=%q]", name, value))))
	return b
}

func TestFromAnEmptySiteToALiveCompetitionInABrowser(t *testing.T) {
	sitetest.EachDatabase(t, func(t *testing.T, database string) {
		w := sitetest.NewEmptyWorld(t, database)
		s := &server{World: w, handler: deployed(w, Options{Baselines: guessing})}
		b := openBrowser(t, s.handler)
		secret, err := w.FoundingSecret(t.Context())
		check(t, err)
		b.open(FoundingLink("", "heldout_MISTYPED")).sees("mistyped")
		b.open(FoundingLink("", secret)).looks("founding").keys("meera\ta long password").sees("New competition")
		s.do("", "POST /setup/"+secret+" name=second&password=a+long+password").want(http.StatusNotFound)

		b.choose("#new", "train.csv", reviews()).press("Upload").sees("The first of 900 rows in train.csv")
		b.fill("[name=title]", tamilTitle).looks("choices")
		b.has("#choices", "target=label", "kind=category", "input=text", "group=text", "slice=language")
		b.tick("input", "verdict").press("Split and check").sees("This split leaks", "its answer is").looks("leak")
		b.press("Take verdict out of the inputs").sees("The audit found no leak").looks("split")
		b.fill("[name=slug]", "revews").press("Create the draft").sees("This is a draft", "majority").looks("draft")
		s.do("", "GET /competitions/revews").want(http.StatusNotFound)
		b.press("Publish…").sees("Every approved account can download").press("Publish").sees("is published")

		// Once a participant has the rows, another split would hide some that they know.
		w.Member("asha")
		s.do("asha", "GET "+apiRoot+"/competitions/revews/data").want(http.StatusOK)
		b.press("Manage").press("Publish or change").looks("standing").press("Change the choices")
		b.press("Split and check").sees("would give away hidden rows", "earlier revews")
		b.press("Keep the split of revews").sees("The audit found no leak", "This replaces revews")
		b.fill("[name=slug]", "reviews").press("Replace it with this draft").sees("This is a draft", "majority")
		b.open("/competitions/revews").sees("no competition")

		// Deleting it all does not make the rows unknown.
		b.open(standingAddress("reviews")).press("Delete…").press("Delete").sees("is deleted", "Nothing yet")
		b.choose("#new", "train.csv", reviews()).press("Upload").press("Split and check").sees("earlier revews")
		b.open("/admin").sees("Unfinished").looks("organise").press("Discard").sees("discarded")

		b.open("/admin/users").press("Make organiser", "asha")
		s.do("asha", "GET /admin").want(http.StatusOK)
	})
}

func TestADraftGainsAPhaseAndTracksInABrowser(t *testing.T) {
	inBrowser(t, sitetest.Small, site.Hosting{Draft: true}, func(s *server, b *browser) {
		b.open(standingAddress(slug)).keys(organiser + "\t" + s.Tokens[organiser])
		b.choose("#files", "reviews.csv", reviews()).press("Start from these files")
		b.fill("[name=dev]", "10", "[name=tracks]", "language").tick("group", "text").press("Split and check")
		b.sees("This split leaks", "exactly or nearly").press("Group by text").press("Replace it with this draft")
		view := s.View(s.Organiser.Visitor)
		if len(view.Phases) != 2 || len(view.Tracks) != 2 || !view.IsDraft() {
			b.t.Errorf("the new competition is %+v", view.Settings)
		}
	})
}

func TestACompetitionWithEntriesIsChangedAndEndedInABrowser(t *testing.T) {
	inBrowser(t, sitetest.Small, site.Hosting{}, func(s *server, b *browser) {
		s.Submit("asha", 60, 140)
		listed := func() bool { return strings.Contains(s.do("", "GET /").Body.String(), page) }
		b.open(standingAddress(slug)).keys(organiser + "\t" + s.Tokens[organiser]).sees("are fixed")
		b.fill("[name=metric]", "mcc").press("Show what would change").sees("by mcc in place of accuracy")
		b.press("Change the metric").sees("changed from accuracy to mcc")
		b.open("/admin/log").sees("changed the ranking metric from accuracy")

		if b.open(standingAddress(slug)).press("Unlist"); listed() {
			b.t.Error("the home page has an unlisted competition")
		}
		s.Submit("asha", 30, 70)
		b.press("Archive")
		_, err := s.Try("asha", 1, 1)
		sitetest.Refused(b.t, err, leaderboard.NotOpen, "archived")
		s.do("", "GET "+page).want(http.StatusOK, "asha")
		if b.press("Publish"); !listed() {
			b.t.Error("the home page lacks a published competition")
		}

		b.press("Delete…").sees("2 submissions from 1 team").looks("delete")
		b.fill("[name=name]", "coin").press("Delete").sees("Nothing was deleted")
		b.fill("[name=name]", slug).press("Delete").sees("is deleted")
		s.do("", "GET "+page).want(http.StatusNotFound)
	})
}

func TestToOthersADraftIsJustLikeNoCompetition(t *testing.T) {
	const draft = "secret-draft"
	opens := leaderboard.Changes{leaderboard.SetOpens: "2030-01-01"}
	s := newServer(t, site.Hosting{Event: "Workshop"}, Options{})
	_, err := s.Organiser.Host(t.Context(), s.Bundle.Bundle,
		site.Hosting{Slug: draft, Event: "Workshop", Draft: true, Settings: opens})
	check(t, err)
	file := s.Bundle.Exactly(harness.Test, 1, 1)
	s.send(organiser, upload(apiRoot+"/competitions/"+draft+"/submissions", file)).want(http.StatusCreated)
	id := s.Submit("asha", 30, 70).ID

	for _, step := range walk {
		line := strings.ReplaceAll(step.line, ":event", "workshop")
		if !strings.Contains(line, ":slug") && !strings.HasPrefix(line, "GET") {
			continue
		}
		for _, caller := range []string{"", "asha"} {
			ask := func(name string) reply {
				s.Pass(time.Minute)
				line := filled(strings.ReplaceAll(line, ":slug", name), id, "none")
				if strings.HasSuffix(line, " FILE") {
					return s.send(caller, upload(strings.Fields(line)[1], file))
				}
				return s.do(caller, line)
			}
			got, want := ask(draft), ask("absent")
			named := !strings.Contains(line, ":slug") && strings.Contains(got.Body.String(), draft)
			if got.Code != want.Code || named {
				t.Errorf("%s as %q: got %d, want %d\n%.300s", line, caller, got.Code, want.Code, got.Body)
			}
		}
	}
}
