package web

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"heldout/leaderboard"
	"heldout/leaderboard/site"
	"heldout/leaderboard/sitetest"
)

// doubleClicks delivers each form three times: twice at once, and then again. The browser sees the last answer only.
func doubleClicks(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		deliver := func(to http.ResponseWriter) {
			again := r.Clone(r.Context())
			again.Body = io.NopCloser(bytes.NewReader(body))
			handler.ServeHTTP(to, again)
		}
		if r.Method == http.MethodPost {
			var clicks sync.WaitGroup
			clicks.Go(func() { deliver(httptest.NewRecorder()) })
			clicks.Go(func() { deliver(httptest.NewRecorder()) })
			clicks.Wait()
		}
		deliver(reply)
	})
}

// at ends the test unless the browser shows an address.
func (b *browser) at(want string) *browser {
	b.t.Helper()
	if got := evaluate[string](b, `location.pathname + location.search`); got != want {
		b.t.Fatalf("the browser is at %s, want %s", got, want)
	}
	return b
}

// counts ends the test unless so many elements fit a selector.
func (b *browser) counts(selector string, want int) *browser {
	b.t.Helper()
	if got := evaluate[int](b, fmt.Sprintf(`document.querySelectorAll(%q).length`, selector)); got != want {
		b.t.Fatalf("the page has %d of %s, want %d", got, selector, want)
	}
	return b
}

func (b *browser) reload() *browser {
	b.t.Helper()
	return b.follow(chromedp.Evaluate[chromedp.Void](`location.reload()`))
}

func TestAFormThatIsSentAgainCountsOnce(t *testing.T) {
	sitetest.EachDatabase(t, func(t *testing.T, database string) {
		s := deploy(sitetest.NewWorld(t, database, sitetest.Small, site.Hosting{}), Options{})
		check(t, s.Organiser.SetRegistration(t.Context(), true))
		b := openBrowser(t, doubleClicks(s.handler))
		b.open("/signup").fill("[name=name]", "asha", "[name=password]", "a long password").click("#enter")
		b.sees("Sign out").counts(".bad", 0)

		s.Team("Pair", "bo")
		check(t, s.Member("bo").Invite(t.Context(), slug, "asha"))
		b.open(page+"/team").click("#join").sees("2 of at most").counts(".bad", 0)

		b.open("/account").fill("[name=password]", "a long password", "[name=new]", "another password")
		b.press("Change the password").sees("Your password is set", "Sign out")

		b.press("Make a token").counts(".secret", 1).counts("[action$=revoke]", 1).at("/account")
		s.Tokens["asha"] = evaluate[string](b, `document.querySelector(".secret").innerText`)
		s.do("asha", "GET /api/v1/me").want(http.StatusOK)
		b.reload().counts(".secret", 0).counts("[action$=revoke]", 1)
		b.press("Make a token").counts("[action$=revoke]", 2)
		b.press("Sign out").sees("Sign in").counts(".bad", 0)
	})
}

func TestFormsKeepOnesPlace(t *testing.T) {
	inBrowser(t, sitetest.Small, site.Hosting{}, func(s *server, b *browser) {
		for i := range 55 {
			s.Member(fmt.Sprintf("user%02d", i))
		}
		signIn := organiser + "\t" + s.Tokens[organiser]
		b.open(page + "/about").press("Sign in").keys(signIn).at(page + "/about")

		b.open("/admin/users?page=2").press("Suspend").sees("Saved", "suspended").at("/admin/users?page=2")
		b.reload().counts(".good", 0)
		b.open(page+"?done=revealed").counts(".good", 0)

		b.open(manage).fill("[name=test-closes]", "03/04/2027").press("Save").counts(".bad", 1).at(manage)
		b.lacks("test-closes").open(manage + "/settings").at(manage).lacks("POST")

		b.open("/admin/users?page=2")
		s.Pass(31 * 24 * time.Hour)
		b.press("Reinstate").sees("no longer signed in").lacks("Bearer", "curl")
		b.keys(signIn).at("/admin/users?page=2").sees("suspended")
	})
}

func TestPickingKeepsOnesPlaceInABrowser(t *testing.T) {
	unlimited := site.Hosting{Settings: leaderboard.Changes{leaderboard.SetDaily: "0"}}
	inBrowser(t, sitetest.Small, unlimited, func(s *server, b *browser) {
		for right := range leaderboard.PageSize + 1 {
			s.Submit("asha", right, 0)
		}
		const older = page + "/submissions?page=2"
		b.become(s, "asha", older).press("Pick as final").sees("1 of 2 final picks", "Unpick").at(older)
	})
}

func TestASecretIsRepeatedOnlyToItsOwner(t *testing.T) {
	s := newServer(t, site.Hosting{}, Options{})
	cookie := s.session(organiser)
	const line = "POST /account/tokens name=laptop&form-once=KEY&form-page=/account"
	first := s.send("", with(request(line), "Cookie", cookie)).want(http.StatusOK, `class="secret"`)
	s.send("", with(request(line), "Cookie", cookie)).want(http.StatusOK, first.Body.String())
	s.do("", line).want(http.StatusSeeOther)
}

func TestRefusedFormsSpeakPlainly(t *testing.T) {
	s := newServer(t, site.Hosting{}, Options{})
	s.do(organiser, "POST "+manage+"/settings test-daily=many").want(http.StatusBadRequest, "daily quota of the test")
	s.do(organiser, "POST "+manage+"/baselines name=chance").want(http.StatusBadRequest, "send the form again")
	hosting := upload("/admin", nil, "slug", "second", "closes", "1 April 2026")
	s.send(organiser, hosting).want(http.StatusBadRequest, "has passed; check its year")
}
