package web

import (
	"net/http"
	"testing"

	"heldout/harness"
	"heldout/leaderboard"
	"heldout/leaderboard/site"
	"heldout/leaderboard/sitetest"
)

func TestABoardWithoutNamesTellsNoOtherTeamsTimesInABrowser(t *testing.T) {
	hosting := site.Hosting{Settings: leaderboard.Changes{"hide": "names"}}
	inBrowser(t, sitetest.Small, hosting, func(s *server, b *browser) {
		s.SetTime("2027-03-02 13:17")
		s.Submit("asha", 39, 70)
		s.SetTime("2027-03-03 14:41")
		// An id begins with the time at which it was made.
		id := s.Submit("zelda", 51, 100).ID
		b.become(s, "asha", page).counts("td.minor.when", 2)
		s.do("asha", "GET "+page).want(http.StatusOK, "13:17")
		for _, user := range []string{"", "asha"} {
			wantAbsent(b.t, s.everythingShown(user, "none"), "14:41", id)
		}
		b.press("Compare two entries").press("Compare").sees("“Team ranked 1” is", "0.2000")
		check(b.t, s.Organiser.Reveal(b.t.Context(), slug))
		s.do("", "GET "+page).want(http.StatusOK, "14:41")
	})
}

func TestAMethodIsGivenWithTheUploadInABrowser(t *testing.T) {
	inBrowser(t, sitetest.Small, site.Hosting{}, func(s *server, b *browser) {
		file := s.Bundle.Exactly(harness.Test, 51, 100)
		s.Member("asha")
		b.become(s, "asha", submitPage).fill("[name=method]", longMethod, "[name=paper]", "ftp://example.org")
		b.drop("run.csv", file).sees("is not a link to the paper").counts("details[open] [name=method]", 1)
		b.fill("[name=paper]", "https://example.org/paper").drop("run.csv", file).sees("0.85")
		b.open(page).sees(longMethod).counts(`.method [href="https://example.org/paper"]`, 1)
	})
}
