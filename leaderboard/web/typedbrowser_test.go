package web

import (
	"testing"
	"time"

	"heldout/leaderboard"
	"heldout/leaderboard/site"
	"heldout/leaderboard/sitetest"
)

func TestWhatWasTypedOutlastsASessionInABrowser(t *testing.T) {
	inBrowser(t, sitetest.Small, site.Hosting{}, func(s *server, b *browser) {
		const stored = `JSON.stringify({...sessionStorage})`
		expire := func() { s.Pass(31 * 24 * time.Hour) }
		signIn := func(user string) { b.sees("no longer signed in").keys(user + "\t" + s.Tokens[user]) }
		b.become(s, organiser, manage).fill("[name=description]", longTitle, "[name=by-position]", "true")
		expire()
		s.amend(slug, leaderboard.Changes{"title": "Changed meanwhile"})
		b.click("#save")
		signIn(organiser)
		b.sees("back in its form").fits("typed-restored").click("#save").sees("Saved").lacks("back in its form")
		view := s.View(s.Organiser.Visitor)
		if view.Description != longTitle || !view.ByPosition || view.Title != "Changed meanwhile" {
			b.t.Errorf("the settings are %+v", view.Settings)
		}

		b.open("/account").fill("[name=password]", "the old password", "[name=new]", "the new password")
		expire()
		wantAbsent(b.t, evaluate[string](b.press("Set the password"), stored), "old password", "new password")
		signIn(organiser)

		// The next person at the computer gets nothing of it.
		s.Member("bo")
		b.fill("#token-name", "a private note")
		expire()
		b.press("Make a token").fits("signin-again")
		signIn("bo")
		kept := evaluate[string](b, `document.querySelector("#token-name").value + `+stored)
		wantAbsent(b.t, kept, "a private note")
	})
}
