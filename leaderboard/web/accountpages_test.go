package web

import (
	"net/http"
	"strings"
	"testing"

	"heldout/leaderboard/site"
	"heldout/leaderboard/sitetest"
)

func TestASuspensionShowsOnBothSides(t *testing.T) {
	s := newServer(t, site.Hosting{}, Options{})
	s.Member("asha")
	s.do("", "POST /signup name=bo&password=a+long+password").want(http.StatusSeeOther)
	for _, name := range []string{"asha", "bo"} {
		s.do(organiser, "POST /admin/users/suspend name="+name).want(http.StatusSeeOther)
	}
	for _, got := range []reply{
		s.do(organiser, "GET /admin/users").want(http.StatusOK, ">suspended<", "Reinstate"),
		s.do("asha", "GET "+page).want(http.StatusOK, "has suspended your account"),
		s.do("asha", "GET "+api+"/data").want(http.StatusForbidden, "has suspended your account"),
		s.do("asha", "GET /api/v1/me").want(http.StatusOK, `"suspended":true`),
	} {
		if text := got.Body.String(); strings.Contains(text, "waiting") || strings.Contains(text, ">Approve<") {
			t.Errorf("a suspended account seems to wait:\n%s", text)
		}
	}
}

func TestWhatEndsTokensSaysSoFirst(t *testing.T) {
	s := newServer(t, site.Hosting{}, Options{})
	s.Member("asha")
	s.do("asha", "GET /account").want(http.StatusOK, "you will be locked out")
	secret, err := s.Organiser.ResetSecret(t.Context(), "asha")
	check(t, err)
	s.do("", "GET /reset/"+secret).want(http.StatusOK, "ends your 1 API token", "from the organiser")
	s.do("", "POST /reset/"+secret+" password=a+long+password").want(http.StatusSeeOther)
	s.do("asha", "GET /api/v1/me").want(http.StatusUnauthorized)
}

func TestBothTeamPagesSayWhatAMergerLoses(t *testing.T) {
	s := newServer(t, site.Hosting{}, Options{})
	s.Team("<b>hosts</b>", "asha")
	check(t, s.Member("bo").Pick(t.Context(), slug, []string{s.Submit("bo", 20, 0).ID}))
	const loss = "bo loses 1 final pick"
	s.do("asha", "POST "+api+`/team/invite {"name":"bo"}`).want(http.StatusOK, loss)
	for _, user := range []string{"asha", "bo"} {
		s.do(user, "GET "+api+"/team").want(http.StatusOK, loss)
		text := s.do(user, "GET "+page+"/team").want(http.StatusOK, loss).Body.String()
		if strings.Contains(text, "<b>") {
			t.Errorf("the team's name is not escaped:\n%s", text)
		}
	}
}

func TestMergingAndSuspendingInABrowser(t *testing.T) {
	inBrowser(t, sitetest.Small, site.Hosting{}, func(s *server, b *browser) {
		s.Team("hosts", "asha")
		check(b.t, s.Member("bo").Pick(b.t.Context(), slug, []string{s.Submit("bo", 20, 0).ID}))
		enter := func(user, address string) { b.open(address).keys(user + "\t" + s.Tokens[user]) }

		enter("asha", page+"/team")
		b.fill("#invitee", "bo").press("Invite").sees("bo loses 1 final pick").looks("invited").press("Sign out")
		enter("bo", page+"/team")
		b.sees("bo loses 1 final pick").looks("invitation").press("Join").sees("2 of at most 5").press("Sign out")
		enter(organiser, "/admin/users")
		b.press("Suspend", "bo").sees("bo suspended").looks("suspended").press("Reinstate", "bo").sees("Saved")

		// The browser signed in with this token.
		b.open("/account").press("Revoke").sees("New here?")
	})
}
