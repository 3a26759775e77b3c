package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"heldout/harness"
	"heldout/leaderboard"
	"heldout/leaderboard/site"
	"heldout/leaderboard/sitetest"
)

const tamilName = "சென்னைப் பல்கலைக்கழகத் தமிழ் மொழியியல் ஆராய்ச்சிக் குழுவினர்"

// sliced has 120 public rows in 60 groups, and 280 private rows.
var sliced = sitetest.Shape{Groups: 400, RowsPerGroup: 2, Sliced: true}

func (s *server) submitFile(user string, file []byte) leaderboard.Submitted {
	s.T.Helper()
	submitted, err := s.Member(user).Submit(s.T.Context(), slug, sitetest.Upload(file))
	check(s.T, err)
	return submitted
}

func (s *server) baseline(phase harness.Part, name string, public int) {
	s.T.Helper()
	file := sitetest.Upload(s.Bundle.Exactly(phase, public, public))
	_, err := s.Organiser.PostBaseline(s.T.Context(), slug, phase, name, file)
	check(s.T, err)
}

// lacks ends the test if the page shows any of the texts.
func (b *browser) lacks(texts ...string) *browser {
	b.t.Helper()
	shown := evaluate[string](b, `document.body.innerText`)
	for _, text := range texts {
		if strings.Contains(shown, text) {
			b.t.Fatalf("the page has %q:\n%s", text, shown)
		}
	}
	return b
}

// showsNamesAndScores checks that names have room, and that each first score is on the screen beside its name.
func (b *browser) showsNamesAndScores() *browser {
	b.t.Helper()
	for screen, least := range map[int64]float64{390: 150, 915: 240, 1280: 240} {
		b.do(chromedp.EmulateViewport(screen, 500))
		box := func(selector, side string) float64 {
			return evaluate[float64](
				b,
				fmt.Sprintf(`document.querySelector(%q).getBoundingClientRect().%s`, selector, side),
			)
		}
		if width := box("tbody .name", "width"); width < least {
			b.t.Errorf("on a screen of %d, names have a width of %v", screen, width)
		}
		if right := box("tbody .score", "right"); right > float64(screen) {
			b.t.Errorf("on a screen of %d, scores end at %v", screen, right)
		}
	}
	return b
}

func TestABoardSaysWhoIsAheadAndComparesEntries(t *testing.T) {
	inBrowser(t, sliced, site.Hosting{Event: "Workshop"}, func(s *server, b *browser) {
		s.Team(tamilName, "asha")
		s.Submit("asha", 110, 250)
		s.Submit("bo", 109, 270)
		s.submitFile("north", s.Bundle.RightIn("mint", "north"))
		s.submitFile("south", s.Bundle.RightIn("mint", "south"))
		s.baseline(harness.Test, "hopeless", 1)

		b.open(page).sees("“"+tamilName+"” is clearly ahead of 2 teams, but not of “bo”", "Teams share a tier")
		b.showsNamesAndScores().looks("verdict").sees("Plausible ranks are", "off the axis")
		b.press("Show other metrics").sees("accuracy macro-f1 kappa").looks("metrics")
		b.press("Hide other metrics").counts("tbody tr:first-child .score", 1)

		// 110 and 109 of 120 rows differ by 0.0083.
		b.press("Compare two entries").sees("is ahead of “bo”, but not clearly", "0.0083").looks("compare")
		key := func(name string) string {
			return s.Board(harness.Public).PlaceOf(name).Entry.ID
		}
		b.fill("[name=first]", key("north"), "[name=second]", key("south")).press("Compare")
		b.sees("mint north clear 1.0000", "mint south clear 0.0000", "-1.0000").lacks("bronze")

		b.open("/events/workshop").sees("Heads or tails", "rank 2, tier 1", "Private (hidden)")
		b.showsNamesAndScores().looks("joint")
		b.press("Sign in").keys(organiser + "\t" + s.Tokens[organiser]).press("Private")
		b.sees("Only organisers", "0.9643").open(page + "/compare?split=private").sees("era bronze")
	})
}

func TestAComparisonTellsOnlyWhatItsViewerMaySee(t *testing.T) {
	s := serve(sitetest.NewWorld(t, sitetest.SQLite(t), sliced, site.Hosting{}), Options{})
	worse := s.Submit("asha", 60, 97).ID
	s.Submit("asha", 90, 0)
	s.Submit("bo", 30, 0)
	const compare = "GET " + page + "/compare"
	for user, status := range map[string]int{"": 404, "bo": 404, "asha": 200, organiser: 200} {
		got := s.do(user, compare+"?first="+worse).want(status).Body.String()
		if strings.Contains(got, "-0.2500") != (status == http.StatusOK) {
			t.Errorf("%q is told:\n%s", user, got)
		}
	}
	s.do("asha", compare+"?split=private&first="+worse).want(http.StatusForbidden)

	// A stranger can have only so many entries scored again.
	for i := range 25 {
		id := s.Submit(fmt.Sprint("u", i), 10+i, 0).ID
		got := s.do("", compare+"?first="+id).want(http.StatusOK, "All rows")
		if i == 24 {
			got.want(http.StatusOK, "too many new comparisons")
		}
	}
	s.do("bo", compare).want(http.StatusOK, "north")
}

func TestAComparisonHidesWhatItsBoardHides(t *testing.T) {
	for hide, scores := range map[leaderboard.Hiding]bool{leaderboard.HideNames: true, leaderboard.HideScores: false} {
		s := newServer(t, site.Hosting{Settings: leaderboard.Changes{leaderboard.SetHide: string(hide)}}, Options{})
		other := s.Submit("chitra", 45, 0).ID
		s.Submit("bo", 30, 0)
		s.Submit("bo", 15, 0)
		s.do("bo", "GET "+page+"/compare?first="+other).want(http.StatusNotFound)
		compared := s.do("bo", "GET "+page+"/compare").want(http.StatusOK).Body.String()
		board := s.do("bo", "GET "+page).want(http.StatusOK).Body.String()
		if strings.Contains(compared+board, "chitra") || strings.Contains(compared, "0.750") != scores {
			t.Errorf("a board that hides %s tells:\n%s\n%s", hide, board, compared)
		}
	}
}

func TestTheOverallBoardComparesByTrack(t *testing.T) {
	shape := sliced
	shape.Tracks = "mint"
	s := serve(sitetest.NewWorld(t, sitetest.SQLite(t), shape, site.Hosting{}), Options{})
	s.submitFile("asha", s.Bundle.RightIn("mint", "north"))
	s.submitFile("bo", s.Bundle.RightIn("mint", "south"))
	rows := strings.Split(s.do("", "GET "+page+"/compare").want(http.StatusOK, "same score").Body.String(), "<tr>")
	north, south := rows[len(rows)-2], rows[len(rows)-1]
	if !strings.Contains(north, `difference"><bdi>1.0000`) || !strings.Contains(south, `difference"><bdi>-1.0000`) {
		t.Errorf("the tracks' rows are\n%s\n%s", north, south)
	}
	s.do(organiser, "GET "+page+"/compare?track=south").want(http.StatusOK, "“bo” is clearly ahead of “asha”", "bronze")
}

func TestALadderOffersNothingThatTellsMore(t *testing.T) {
	inBrowser(t, sliced, site.Hosting{Feedback: leaderboard.Ladder}, func(s *server, b *browser) {
		s.Submit("asha", 110, 0)
		s.Submit("asha", 100, 0)
		s.Submit("bo", 20, 0)
		b.open(page + "?metrics=all").sees("“asha” ranks first, but")
		b.lacks("clearly", "Compare", "kappa", "other metrics")
		s.do("asha", "GET "+page+"/compare").want(http.StatusForbidden, "Ladder tells only its scores")

		b.open(page + "/submissions").keys("asha\t" + s.Tokens["asha"])
		b.lacks("Compare").counts("[action$=withdraw]", 1).counts("#submit", 1)
		b.press("Team").sees("the only member").lacks("Leave the team").press("Submit")
		check(b.t, s.Organiser.Disqualify(b.t.Context(), slug, "asha", true))
		b.reload().sees("is disqualified").counts("#submit", 0).lacks("Pick as final")
		b.press("Team").counts("main form", 0)
	})
}

func TestABaselineStandsOnThePageOfItsRank(t *testing.T) {
	inBrowser(t, sitetest.Small, site.Hosting{}, func(s *server, b *browser) {
		for team := range 55 {
			s.Submit(fmt.Sprint("u", team), 60-team, 0)
		}
		// The team at rank 50 has 11 rows right, and the next has 10.
		s.baseline(harness.Test, "fiftieth", 11)
		s.baseline(harness.Test, "later", 10)
		b.open(page).sees("fiftieth").lacks("later").press("Next").sees("later", "“u0”").lacks("fiftieth")
	})
}

func TestAnUndefinedScoreSaysWhyWithRoomToDoSo(t *testing.T) {
	inEmptyBrowser(t, func(s *server, b *browser) {
		// The baseline gives every row one rating, with which nothing can correlate.
		b.become(s, organiser, "/admin").attach("file", "films.csv", ratedReviews(0, 300)).press("Upload")
		b.fill("[name=ranking]", "spearman").press("Split and check").press("Create the draft")
		b.sees("majority baseline Undefined, as").counts(".name .reason", 1).showsNamesAndScores().looks("undefined")
	})
}

func TestManageOffersOnlyWhatCanBeDone(t *testing.T) {
	shape := sitetest.Shape{Groups: 200, RowsPerGroup: 2, Dev: "0.2", Blind: true}
	inBrowser(t, shape, site.Hosting{}, func(s *server, b *browser) {
		s.baseline(harness.Dev, "early", 10)
		_, err := s.Organiser.Amend(b.t.Context(), slug, leaderboard.Changes{"test-opens": "now"})
		check(b.t, err)
		s.baseline(harness.Test, tamilName, 10)
		s.Submit("asha", 0, 50)
		s.Submit("bo", 0, 60)
		b.open(page).sees("2 teams entered")

		s.SetTime("2027-03-10 12:00")
		b.open(manage).keys(organiser+"\t"+s.Tokens[organiser]).sees("early", "in the development phase", tamilName)
		formats := evaluate[string](b, `document.querySelector("#event-export").innerText`)
		if strings.Contains(formats, site.Kaggle) {
			b.t.Errorf("an event's export offers %s", formats)
		}
		b.fill("[name=test-closes]", "2027-03-05").press("Save").sees("Set a deadline that has passed?")
		b.press("Set the deadline").sees("Saved").press("Reveal").press("Reveal").press("Manage")
		b.counts("[name=test-closes]:disabled", 1).looks("manage-revealed")
	})
}

func TestNoTwoExportsHaveOneName(t *testing.T) {
	s := newServer(t, site.Hosting{}, Options{})
	names := map[string]string{}
	for _, board := range []string{"public", "private", "joint", "joint&split=public"} {
		for _, format := range site.ExportFormats() {
			line := "GET " + manage + "/export?board=" + board + "&format=" + format
			name := s.do(organiser, line).Header().Get("Content-Disposition")
			if name != "" && names[name] != "" {
				t.Errorf("%s and %s are both %s", names[name], line, name)
			}
			names[name] = line
		}
	}
	if names["attachment; filename=coins-private-kaggle.csv"] == "" {
		t.Errorf("the names are %v", names)
	}
}
