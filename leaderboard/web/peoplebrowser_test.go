package web

import (
	"testing"

	"heldout/leaderboard"
	"heldout/leaderboard/site"
	"heldout/leaderboard/sitetest"
)

const (
	tamilUser = "திருநாவுக்கரசு_சுப்பிரமணியன்_வேலாயுதம்"
	tamilTeam = "திருச்சிராப்பள்ளி மொழித் தொழில்நுட்ப ஆய்வுக்கூடம்"
)

// become signs the browser in as a user, out of any earlier session, and opens an address.
func (b *browser) become(s *server, user, address string) *browser {
	b.t.Helper()
	b.open("/signin").fill("[name=name]", user, "[name=password]", s.Tokens[user]).click("main form button")
	return b.open(address)
}

// shows returns the text of the page.
func (b *browser) shows() string { return evaluate[string](b, `document.body.innerText`) }

func TestAnOrganiserSetsWhoTakesPartAndWhatTheySee(t *testing.T) {
	inBrowser(t, sitetest.Small, site.Hosting{}, func(s *server, b *browser) {
		s.Team(tamilTeam, tamilUser)
		s.Submit(tamilUser, 51, 100)
		s.Submit("asha", 39, 70)
		s.Member("bo")
		b.become(s, organiser, manage+"/access")
		b.fill("[name=invite-only]", "true", "[name=hide]", "names", "[name=rules]", "Use **no** outside data.")
		b.click("#save").sees("This shuts out 2 accounts")
		b.fill("textarea[name=names]", tamilUser+", nobody").click("#invite").sees(`no account named "nobody"`)
		b.fill("textarea[name=names]", tamilUser).click("#invite").press("Invite", "asha").looks("access")
		b.press("Announcements").fill("[name=text]", "<b>Late</b> news").click("#announce")
		b.fill("[name=text]", tamilTeam+"\nThe test set is out.").click("#announce").sees("<b>Late</b> news")
		b.looks("announcements")

		b.become(s, "bo", page).sees("by invitation").open("/")
		wantAbsent(b.t, b.shows(), slug)

		b.become(s, "asha", page).sees("The test set is out.", "Team ranked 1", "hide the names").looks("nameless")
		wantAbsent(b.t, evaluate[string](b, `document.querySelector("table").outerHTML`), tamilTeam)
		b.press("Submit").sees("rules to submit").press("Task and data").sees("Use no outside data.").looks("rules")
		wantAbsent(b.t, b.shows(), "Download the data")
		b.click("#accept").sees("You accepted these rules", "Download the data")

		b.become(s, organiser, manage+"/access").fill("[name=hide]", "scores").click("#save")
		b.become(s, "asha", page).sees("sees only its own scores").looks("hidden")
		b.press("Your team’s scores").sees("0.65")
		b.become(s, organiser, manage+"/access").fill("[name=hide]", "nothing").click("#save")
		b.sees("cannot be taken back", "Nothing has changed yet").click("#confirm").sees("Saved.")
	})
}

func TestAnOrganiserRemovesAnEntryAndAMemberAndSearches(t *testing.T) {
	inBrowser(t, sitetest.Small, site.Hosting{}, func(s *server, b *browser) {
		s.Team(tamilTeam, tamilUser, "bo")
		s.Submit("bo", 51, 100)
		s.Submit("asha", 39, 70)
		stranger, err := s.Visit(b.t.Context(), leaderboard.Session, "")
		check(b.t, err)
		_, err = stranger.SignUp(b.t.Context(), site.Login{Name: "newcomer", Password: "a long password"},
			site.Grant{Purpose: leaderboard.Session})
		check(b.t, err)

		b.become(s, organiser, manage+"/submissions").looks("review").press("Remove", tamilTeam)
		b.sees("the rank of 2 teams moves", "Nothing has changed yet").looks("remove-entry")
		b.fill("#answer", "It used <test> labels").click("#confirm").sees("removed")
		b.press("All teams").looks("members").press("Remove", "bo").sees("Remove " + tamilUser)
		b.click("#confirm").sees("Saved.")
		wantAbsent(b.t, b.shows(), tamilUser)
		b.press("1 waiting").fill("[name=q]", "NEWC").press("Find").sees("newcomer").looks("search")
		wantAbsent(b.t, b.shows(), "asha")
		b.press("Log").fill("[name=q]", "removed "+organiser).press("Find").sees("removed " + tamilUser)
		b.looks("log-search")
		wantAbsent(b.t, b.shows(), "approved")

		b.become(s, "bo", page+"/submissions")
		b.sees("An organiser removed it: It used <test> labels", "4 submissions left")
		wantAbsent(b.t, b.open(page).shows(), tamilTeam)
	})
}

func TestAParticipantDescribesAnEntryAndRenamesAndDeletesTheirAccount(t *testing.T) {
	inBrowser(t, sitetest.Small, site.Hosting{}, func(s *server, b *browser) {
		s.Team(tamilTeam, tamilUser, "bo")
		s.Submit("zelda", 51, 100)
		check(b.t, s.Member("bo").Invite(b.t.Context(), slug, "zelda"))
		b.become(s, "zelda", "/").sees(tamilTeam + " (" + tamilUser + ", bo) invites you").looks("invited")
		b.open("/account").sees("invites you").open(page + "/about").sees("invites you")
		b.press("Join or decline").sees("In the team: " + tamilUser + ", bo").press("Decline")
		wantAbsent(b.t, b.open("/").shows(), "invites you")

		b.open(page+"/submissions").press("Method and links").fill("[name=paper]", "javascript:alert(1)")
		b.click("#save").sees("is not a link to the paper")
		b.fill("[name=method]", "<i>CRF</i> "+tamilTeam, "[name=paper]", "https://example.org/zelda").looks("method")
		b.click("#save").looks("history").open(page).sees("<i>CRF</i>").looks("board-method")
		if link := evaluate[string](
			b,
			`document.querySelector(".method a").href`,
		); link != "https://example.org/zelda" {
			b.t.Errorf("the board links to %q", link)
		}

		b.open("/account").fill("[name=new-name]", "bo").click("#rename").sees("is taken")
		b.fill("[name=new-name]", "yasmin").click("#rename").sees("its new name").looks("account-name")
		b.press("Show what would happen").sees(`the team "yasmin" keeps its ranks`).looks("delete-account")
		b.fill("#answer", "zelda").click("#confirm").sees("Type your account's name")
		b.fill("#answer", "yasmin").click("#confirm").sees("Your account is deleted.", "Sign in")
		b.open(page).sees("Deleted account 1", "0.85")
		wantAbsent(b.t, evaluate[string](b, `document.body.outerHTML`), "zelda", "yasmin")
	})
}
