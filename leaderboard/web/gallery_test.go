package web

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"heldout/harness"
	"heldout/harness/folder"
	"heldout/harness/program"
	"heldout/leaderboard"
	"heldout/leaderboard/site"
	"heldout/leaderboard/sitetest"
)

// These tests open the pages with long Tamil names in every place, and measure each.
const (
	longOrganiser = "மீனாட்சிசுந்தரேசுவரி_கோபாலகிருஷ்ணன்_இராமநாதபுரம்"
	longMate      = "அருள்மொழிவர்மன்_செந்தமிழ்ச்செல்வன்_கும்பகோணம்"
	longGuest     = "கயல்விழி_இளங்கோவடிகள்_திருவண்ணாமலைக்காரர்"
	longRival     = "பொன்னியின்செல்வன்_வந்தியத்தேவன்_தஞ்சாவூர்"
	longWaiter    = "வெற்றிச்செல்வி_பரமேசுவரன்_திருநெல்வேலி"
	longEvent     = "திராவிட மொழிகளுக்கான பேச்சு மற்றும் மொழிப் பயிலரங்கு"
	longTitle     = "தமிழ்நாட்டுத் திரைப்பட விமர்சனங்களில் உணர்வுகளைக் கண்டறிவதற்கான பகிர்வுப்பணி"
	longMethod    = "முன்பயிற்சியளிக்கப்பட்ட பன்மொழி உருமாற்றிகளின் தொகுப்பு"
	longFile      = "முன்பயிற்சியளிக்கப்பட்ட_உருமாற்றி_கணிப்புகள்.csv"
)

var twoPhases = sitetest.Shape{Groups: 400, RowsPerGroup: 2, Sliced: true, Dev: "0.2"}

// fits is looks, and checks too that no list hides its buttons off the screen, and no text runs down a sliver.
func (b *browser) fits(name string) *browser {
	b.t.Helper()
	const cramped = `[
		...[...document.querySelectorAll(".stack, .joint, .gaps, .board:not(.further)")].filter(
			table => table.offsetWidth > table.parentElement.clientWidth + 1),
		...[...document.querySelectorAll("tbody :is(th, td)")].filter(
			cell => cell.checkVisibility() && cell.offsetWidth < 150 && cell.innerText.length > 60),
		...[...document.querySelectorAll(".grow input")].filter(field => field.offsetWidth < 180),
	].map(part => part.outerHTML.slice(0, 80))`
	for _, width := range []int64{390, 915, 1280} {
		b.do(chromedp.EmulateViewport(width, 500))
		if parts := evaluate[[]string](b, cramped); len(parts) > 0 {
			b.t.Errorf("on a screen of %d, %s has no room for %q", width, name, parts)
		}
	}
	return b.looks("long-" + name)
}

func longHosting(slug string) site.Hosting {
	return site.Hosting{Slug: slug, Event: longEvent, Settings: leaderboard.Changes{"title": longTitle}}
}

func (s *server) amend(slug string, changes leaderboard.Changes) {
	s.T.Helper()
	_, err := s.Organiser.Amend(s.T.Context(), slug, changes)
	check(s.T, err)
}

func (s *server) host(shape sitetest.Shape, hosting site.Hosting) *sitetest.Bundle {
	s.T.Helper()
	made, err := sitetest.Prepare(s.T.TempDir(), shape)
	check(s.T, err)
	_, err = s.Organiser.Host(s.T.Context(), made.Bundle, hosting)
	check(s.T, err)
	return made
}

// signUp makes an account that waits for approval. Its password stands in for its token, so that become can use it.
func (s *server) signUp(name string) {
	s.T.Helper()
	stranger, err := s.Visit(s.T.Context(), leaderboard.Session, "")
	check(s.T, err)
	s.Tokens[name] = "a long password"
	login := site.Login{Name: name, Password: s.Tokens[name]}
	_, err = stranger.SignUp(s.T.Context(), login, site.Grant{Purpose: leaderboard.Session})
	check(s.T, err)
}

// signUpOrganiser makes an organiser who signs in with a password.
func (s *server) signUpOrganiser(name string) {
	s.T.Helper()
	s.signUp(name)
	check(s.T, s.Organiser.Appoint(s.T.Context(), name))
}

// submitLong submits a file under a long name, with a message and a method, and returns the id.
func (s *server) submitLong(user, slug string, file []byte) string {
	s.T.Helper()
	upload := sitetest.Upload(file)
	upload.Name = longFile
	upload.Message = longEvent
	upload.Method = leaderboard.Method{Name: longMethod, Paper: "https://example.org/a", Code: "https://example.org/b"}
	submitted, err := s.Member(user).Submit(s.T.Context(), slug, upload)
	check(s.T, err)
	s.Pass(97 * time.Minute)
	return submitted.ID
}

// gallery returns a site whose event has three competitions: the usual one, "tracks", and "phases", which
// is in its development phase and has rules to accept. The entry is one of tamilUser's in the first.
func gallery(t *testing.T) (s *server, entry string) {
	s = serve(sitetest.NewWorld(t, sitetest.SQLite(t), twoPhases, longHosting(slug)), Options{})
	tracked := twoPhases
	tracked.Tracks = "mint"
	tracked.Mints = []string{"தமிழ்-ஆங்கிலக் கலப்பு உரையாடல்கள்", "மலையாள-ஆங்கிலக் கலப்பு விமர்சனங்கள்"}
	tracks := s.host(tracked, longHosting("tracks"))
	phases := s.host(twoPhases, longHosting("phases"))
	s.Pass(time.Hour)
	s.amend(slug, leaderboard.Changes{"test-opens": "now"})
	s.amend("tracks", leaderboard.Changes{"test-opens": "now"})
	s.signUpOrganiser(longOrganiser)
	s.signUp(longWaiter)
	s.Team(tamilTeam, tamilUser, longMate)
	s.Team(tamilName, longRival)
	random := rand.New(rand.NewPCG(3, 3))
	for i, user := range []string{"bo", longGuest, tamilUser, longRival, tamilUser} {
		entry = s.submitLong(user, slug, s.Bundle.Exactly(harness.Test, 65+11*i, 250-20*i))
		s.submitLong(user, "tracks", tracks.Guess(random, 0.6+0.08*float64(i)))
	}
	s.submitLong(tamilUser, "phases", phases.Exactly(harness.Dev, 50, 50))
	s.baseline(harness.Test, longMethod, 60)
	s.amend("phases", leaderboard.Changes{"rules": "## " + longEvent + "\n\n- " + longTitle + "\n- " + longMethod})
	check(t, s.Member(tamilUser).Invite(t.Context(), slug, longGuest))
	check(t, s.Organiser.Announce(t.Context(), "phases", longTitle+"\n"+longMethod))
	return s, entry
}

func TestAParticipantsPagesFitEveryScreenInABrowser(t *testing.T) {
	s, entry := gallery(t)
	b := openBrowser(t, s.handler)
	event := "/events/" + leaderboard.Slug(longEvent)
	b.open("/").fits("home").open(event).fits("event")
	b.open("/signin").fits("signin").open("/signup").fits("signup").open("/forgot").fits("forgot")
	secret, err := s.Organiser.ResetSecret(t.Context(), longMate)
	check(t, err)
	b.open(ResetLink("", secret)).fits("reset")
	b.open("/competitions/" + longGuest).fits("error")

	b.become(s, longWaiter, page).fits("board-waiting")
	b.become(s, longGuest, page+"/team").fits("team-invited")
	b.open("/competitions/phases/about").fits("about")
	s.Member("cy")
	b.become(s, "cy", page+"/team").fits("team-none")
	b.become(s, tamilUser, page+"/team").fits("team")
	b.open(page + "?metrics=all").fits("board-metrics").open("/competitions/tracks").fits("board-tracks")
	b.open(page + "/compare").fits("compare")
	b.open(page + "/submissions?new=" + entry).fits("history")
	b.open("/competitions/tracks/submissions").fill("[name=method]", longMethod)
	b.drop(longFile, []byte("id,side\n"+longGuest+",a\n")).fits("history-refused")
	b.open(page + "/submissions/" + entry + "/method").fits("method")
	b.open("/account").fill("#token-name", longEvent).press("Make a token").fits("account")
	b.open("/account/delete").fits("question-account")

	s.amend(slug, leaderboard.Changes{"hide": "names"})
	b.open(page).fits("board-nameless")
	s.amend(slug, leaderboard.Changes{"hide": "scores"})
	b.open(page).fits("hiddenboard")
	check(t, s.Organiser.Reveal(t.Context(), slug))
	b.open(page).fits("board-private").open(page + "/submissions").fits("history-revealed")
	check(t, s.Organiser.SetVisibility(t.Context(), "tracks", leaderboard.Archived))
	check(t, s.Organiser.SetVisibility(t.Context(), "phases", leaderboard.Archived))
	b.open(page + "/team").fits("team-fixed")
}

func TestAnOrganisersPagesFitEveryScreenInABrowser(t *testing.T) {
	s, entry := gallery(t)
	draft := longHosting("draft")
	draft.Draft = true
	s.host(twoPhases, draft)
	check(t, s.Organiser.SetGuests(t.Context(), "phases", []string{tamilUser, longRival}, true))
	s.amend("phases", leaderboard.Changes{"invite-only": "true"})
	check(t, s.Organiser.Disqualify(t.Context(), slug, longGuest, true))
	b := openBrowser(t, s.handler)

	b.become(s, longOrganiser, "/admin").fits("admin")
	b.open("/admin/users").press("Password link", longMate).fits("users")
	b.open("/admin/contacts").fits("contacts").open("/admin/log?q=team").fits("log")
	b.open(manage).fits("manage").open(manage + "/reveal").fits("confirm-reveal")
	b.open(manageAddress("phases") + "/access").fits("access")
	b.open("/competitions/phases/announcements").fits("announcements")
	b.open(manage+"/teams").fits("teams").press("Remove", tamilTeam).fits("question-member")
	b.open(manage + "/submissions").fits("review")
	b.open(manage + "/submissions/" + entry).fits("examine")
	b.open(manage + "/submissions/" + entry + "/remove").fits("question-entry")
	b.open(standingAddress(slug)).fits("standing").press("Show what would change").fits("confirm-metric")
	b.open(standingAddress(slug) + "/delete").fits("delete")
	b.open(standingAddress("draft")).fits("standing-draft")
	b.open("/competitions/draft").fits("board-draft").press("Publish…").fits("confirm-publish")
	b.open("/events/" + leaderboard.Slug(longEvent) + "?split=private").fits("event-private")
}

func TestRarerStatesFitEveryScreenInABrowser(t *testing.T) {
	s, _ := gallery(t)
	for team := range leaderboard.PageSize {
		s.submitLong(fmt.Sprint(tamilUser, team), slug, s.Bundle.Exactly(harness.Test, 110-team, 200))
	}
	ladder := longHosting("ladder")
	ladder.Feedback = leaderboard.Ladder
	climbed := s.host(twoPhases, ladder)
	s.Pass(time.Hour)
	s.amend("ladder", leaderboard.Changes{"test-opens": "now"})
	s.submitLong(tamilUser, "ladder", climbed.Exactly(harness.Test, 50, 100))
	s.submitLong(longRival, "ladder", climbed.Exactly(harness.Test, 30, 100))
	b := openBrowser(t, s.handler)

	b.become(s, tamilUser, page+"?page=2").sees("Page 2 of 2").fits("board-paged")
	b.open("/competitions/ladder").fits("board-ladder").press("Submit").fits("history-ladder")
	check(t, s.Organiser.Disqualify(t.Context(), slug, tamilTeam, true))
	b.open(page + "/submissions").sees("is disqualified").fits("history-disqualified")

	b.become(s, longOrganiser, manage+"/access").fill("[name=invite-only]", "true")
	b.click("#save").sees("This shuts out").fits("access-shut")
	labels, err := os.ReadFile(filepath.Join(s.Bundle.Dir, "hidden", "solution.csv"))
	check(t, err)
	b.open(manage).choose("#rescore", longFile, bytes.Replace(labels, []byte(",a,"), []byte(",b,"), 150))
	b.press("Show what would change").sees("Ranks that move").fits("confirm-labels")
	check(t, s.Organiser.Reveal(t.Context(), slug))
	b.open(manage).fits("manage-revealed")
	b.open("/competitions/tracks/compare").fits("compare-tracks")
}

func TestThePagesOfAQueueFitEveryScreenInABrowser(t *testing.T) {
	sitetest.NeedSandbox(t)
	hosting := longHosting(slug)
	hosting.Code = &program.Sandbox{}
	s := newServer(t, hosting, Options{})
	s.Team(tamilTeam, tamilUser)
	failing := s.SubmitCode(tamilUser, "echo "+longGuest+"; exit 1").ID
	stop := s.StartWorker(1)
	s.Ended(tamilUser, failing)
	stop()
	s.SubmitCode(tamilUser, sitetest.Always("a"))
	b := openBrowser(t, s.handler)
	b.become(s, tamilUser, page+"/submissions").fits("history-code")
	b.become(s, organiser, manage+"/queue").fits("queue")
}

func TestThePagesOfAStudyFitEveryScreenInABrowser(t *testing.T) {
	s := newServer(t, site.Hosting{}, Options{})
	s.hostTexts()
	check(t, s.Organiser.RenameUser(t.Context(), "asha", tamilUser))
	s.amend("mixing", leaderboard.Changes{"title": longTitle})
	check(t, s.Organiser.Reveal(t.Context(), "mixing"))
	file := bytes.Replace(entryFiles("mixing")["study.toml"], []byte("A short study"), []byte(longTitle), 1)
	file = bytes.Replace(file, []byte("Would a bilingual say it?"), []byte(longMethod), 1)
	study := s.hostStudy(folder.Folder{"study.toml": file})
	b := openBrowser(t, s.handler)
	b.open(StudyLinks(study)[0]).fits("turn-consent").press("I agree, and want to begin").fits("turn")
	// The browser's place is given out again.
	s.Pass(time.Hour)
	for _, id := range []string{"a", "b"} {
		rater := s.participant(study, id)
		rater.post("agree=yes")
		rater.work(carefulRating)
	}
	b.become(s, organiser, studiesAddress).fits("studies")
	b.open(studiesAddress + "/pilot").press("Show the ranking beside the board").fits("study")
	b.open("/competitions/mixing/judged").sees(tamilUser).fits("judged")
}
