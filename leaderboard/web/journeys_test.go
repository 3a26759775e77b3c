package web

import (
	"bytes"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"
	"time"

	"heldout/harness"
	"heldout/leaderboard"
	"heldout/leaderboard/site"
	"heldout/leaderboard/sitetest"
)

// crowd has synthetic teams improve over some days, each from its own level.
func (s *server) crowd() {
	random := rand.New(rand.NewPCG(7, 7))
	teams := []string{
		"भाषा सेतु", "Code Mixers", "தமிழ்க் குழு", "ગુજરાતી શબ્દકોશ", "Switch Points", "Matrix Language",
		"Late Starters",
	}
	for i, team := range teams {
		s.Team(team, "user"+string(rune('1'+i)))
	}
	for round := range 3 {
		for i := len(teams) - 1; i >= 0; i-- {
			skill := []float64{0.86, 0.85, 0.84, 0.76, 0.75, 0.73, 0.62}[i] - 0.07*float64(2-round)
			s.submitFile("user"+string(rune('1'+i)), s.Bundle.Guess(random, skill))
			s.Pass(time.Duration(200+random.IntN(400)) * time.Minute)
		}
	}
	_, err := s.Organiser.PostBaseline(s.T.Context(), slug, "", "random", sitetest.Upload(s.Bundle.Guess(random, 0.5)))
	check(s.T, err)
}

func TestAParticipantsJourneyInABrowser(t *testing.T) {
	// 600 public rows and 1,400 private ones.
	shape := sitetest.Shape{Groups: 400, RowsPerGroup: 10}
	closes := leaderboard.Changes{leaderboard.SetCloses: "20 March 2027, 11:59 pm AoE"}
	inBrowser(t, shape, site.Hosting{Event: "Workshop 2027", Settings: closes}, participantsJourney)
}

func participantsJourney(s *server, b *browser) {
	t := b.t
	s.crowd()

	b.open("/").looks("home").press("Heads or tails (synthetic)")
	b.sees("7 teams", "600 rows in 60 groups", "भाषा सेतु", "Best score over time").looks("board")
	b.press("Submit").sees("New here?").looks("signin").click(".door a").looks("signup").keys("asha\ta long password")
	b.sees("waiting for an organiser", "Heads or tails").open(page + "/team").sees("waiting for an organiser")
	b.looks("error")
	check(t, s.Organiser.Approve(t.Context(), "asha"))

	b.open(page+"/about").sees("Guess the side of each coin", "2027-03-20 23:59 AoE", "5 submissions a day")
	b.looks("about")
	if _, zipped := b.download(b.link("Download the data")); !bytes.Contains(zipped, []byte("train.csv")) {
		t.Error("the download lacks train.csv")
	}
	s.Member("bo")
	b.press("Team").fill("#team-name", "ਪੰਜਾਬੀ <b>pair</b>").press("Create").fill("#invitee", "bo").press("Invite")
	b.sees("ਪੰਜਾਬੀ <b>pair</b>", "bo invited").looks("team")
	check(t, s.Member("bo").JoinTeam(t.Context(), slug, "ਪੰਜਾਬੀ <b>pair</b>"))

	good := s.Bundle.Exactly(harness.Test, 480, 700)
	b.press("Submit").drop("bad.csv", bytes.Replace(good, []byte(",a\n"), []byte(",heads\n"), 3))
	b.sees(`"heads" is not a label`, "Line ", "5 submissions left").looks("refused")
	b.drop("first.csv", good).sees("0.80000", "4 submissions left today; the quota resets at")
	b.choose("main", "second.csv", s.Bundle.Exactly(harness.Test, 360, 1330)).fill("[name=message]", "सरल मॉडल")
	b.click("#submit").sees("0.60000", "सरल मॉडल")
	b.drop("third.csv", s.Bundle.Exactly(harness.Test, 420, 70)).press("Pick as final", "second.csv")
	b.press("Withdraw", "third.csv")
	b.sees("1 of 2 final picks made", "withdrawn", "2 submissions left").looks("submissions")
	b.press("Leaderboard").sees("Your team is at rank 5", "Private (hidden)")

	b.press("asha").fill("#token-name", "laptop").press("Make a token").looks("account")
	s.Tokens["asha"] = evaluate[string](b, `document.querySelector(".secret").innerText`)
	s.do("asha", "GET /api/v1/me").want(http.StatusOK)
	b.press("Revoke", "laptop")
	s.do("asha", "GET /api/v1/me").want(http.StatusUnauthorized)

	s.SetTime("2027-03-22")
	check(t, s.Organiser.Reveal(t.Context(), slug))
	b.press("Sign out").press("Sign in").keys("asha\ta long password").open(page)
	b.sees("Your team is at rank 1", "▲ 4", "0.9500").looks("private").press("Workshop 2027").sees("private split")
	b.looks("event")
}

func TestAnOrganisersJourneyInABrowser(t *testing.T) { inEmptyBrowser(t, organisersJourney) }

func organisersJourney(s *server, b *browser) {
	t := b.t
	var err error
	s.Bundle, err = sitetest.Prepare(t.TempDir(), sitetest.Small)
	check(t, err)
	var bundle bytes.Buffer
	check(t, s.Bundle.Archive(&bundle))

	b.open("/admin").keys(organiser + "\t" + s.Tokens[organiser]).sees("Nothing yet")
	b.choose("#bundle", "coins.zip", bundle.Bytes()).fill("[name=slug]", slug, "[name=closes]", "03/04/2027")
	b.press("Host").sees("the day or the month could come first")
	b.choose("#bundle", "coins.zip", bundle.Bytes()).fill("[name=closes]", "3 April 2027 AoE").press("Host")
	b.sees("is hosted", "Closes 2027-04-03 23:59:59 AoE")
	b.fill("[name=title]", "சொல் அடையாளம்: word identification", "[name=description]", "Read **this** first.")
	b.press("Save").sees("Saved", "சொல் அடையாளம்")
	b.choose("#baseline", "chance.csv", s.Bundle.Exactly(harness.Test, 30, 70))
	b.fill("#baseline [name=name]", "Chance").press("Post").sees("Chance 0.5000").looks("manage")

	s.do("", "POST /signup name=आशा&password=a+long+password").want(http.StatusSeeOther)
	b.press("Organise").looks("admin").press("Accounts").sees("आशा waiting").press("Approve", "आशा")
	b.press("Password link", "आशा").looks("users")
	link := evaluate[string](b, `document.querySelector(".secret").innerText`)
	b.open(link).looks("reset").keys("a new password").sees("आशा", "Your password is set").open(link)
	b.sees("has been used")
	b.press("Sign out").press("Sign in").keys(organiser + "\t" + s.Tokens[organiser])

	s.Team("ગુજરાતી શબ્દકોશ", "bo", "chitra")
	s.Submit("bo", 45, 105)
	s.Submit("copycat", 45, 105)
	s.Submit("dev", 60, 140)
	b.open(page).press("All submissions").press("Flagged (3)")
	b.sees("near-perfect score", `same predictions as "copycat"`).looks("review")
	b.press("run.csv", "copycat").sees("0.75", "macro-f1").looks("examine")
	b.press("All teams").press("Disqualify", "copycat").sees("copycat disqualified").looks("teams")
	b.press("Manage").choose("#rescore", "fixed.csv", s.Bundle.Flipped(harness.Private)).press("Show what would change")
	b.sees("change in 140 rows", "Ranks that move on the private board").looks("correction")
	b.press("Score everything again").sees("scored again")
	b.press("Leaderboard").press("Private").sees("Only organisers", "2 teams", "0.2500")

	b.press("Manage").sees("once the test phase has opened and its deadline has passed").counts("#reveal", 0)
	s.SetTime("2027-04-05")
	b.open("/admin").keys(organiser + "\t" + s.Tokens[organiser]).press("Manage").looks("manage-later")
	b.fill("[name=reveal-at]", "now").press("Save").sees("Reveal the private board?").looks("reveal").press("Cancel")
	b.press("Reveal").sees("Nothing reopens").press("Reveal").sees("The private board is revealed")
	b.press("Manage").fill("[name=format]", site.Kaggle)
	_, exported := b.export("form[action$=export]")
	got := string(exported)
	if !strings.Contains(got, "ગુજરાતી શબ્દકોશ") || !strings.Contains(got, "0.25") || strings.Contains(got, "copycat") {
		t.Errorf("the export lacks a team, or holds a disqualified one:\n%s", got)
	}
	b.press("Organise").press("Log")
	b.sees("revealed the private board", "corrected the test labels from fixed.csv", `disqualified the team "copycat"`)
	b.looks("log")
}
