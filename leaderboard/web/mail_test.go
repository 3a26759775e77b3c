package web

import (
	"context"
	"database/sql"
	"encoding/csv"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"heldout/leaderboard"
	"heldout/leaderboard/mail"
	"heldout/leaderboard/mail/mailtest"
	"heldout/leaderboard/site"
	"heldout/leaderboard/sitetest"
	"heldout/leaderboard/store"
)

const (
	publicURL      = "https://task.example.org"
	ownPassword    = "a long password"
	tamilAccount   = "திருநாவுக்கரசு-சுப்பிரமணியன்-வெங்கடேசன்"
	tamilInstitute = "தமிழ்நாடு வேளாண்மைப் பல்கலைக்கழகம், கணினி அறிவியல் மற்றும் மொழியியல் துறை, கோயம்புத்தூர்"
	longEmail      = "thirunavukkarasu.subramanian.venkatesan@linguistics.university.example.org"
)

// post is a site with a mail server and a worker.
type post struct {
	*server
	box *mailtest.Server
	db  *sql.DB
}

func withMail(s *server, address string) post {
	box := mailtest.Start(s.T, nil)
	sender, err := mail.NewServer("smtp://robot@"+box.Address, mailtest.Password, "task@example.org")
	check(s.T, err)
	check(s.T, s.SetMails(s.T.Context(), true))
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- s.Work(ctx, site.WorkOptions{Mail: site.Mailing{Server: sender, URL: address}}) }()
	s.T.Cleanup(func() { stop(); check(s.T, <-done) })

	db, err := sql.Open(map[bool]string{true: "pgx", false: "sqlite"}[store.IsURL(s.Database)], s.Database)
	check(s.T, err)
	s.T.Cleanup(func() { db.Close() })
	return post{s, box, db}
}

func eachMailingSite(t *testing.T, test func(*testing.T, post)) {
	sitetest.EachDatabase(t, func(t *testing.T, database string) {
		test(t, withMail(deploy(sitetest.NewWorld(t, database, sitetest.Small, site.Hosting{}), Options{}), publicURL))
	})
}

func (p post) count(query string) (n int) {
	p.T.Helper()
	check(p.T, p.db.QueryRowContext(p.T.Context(), "SELECT COUNT(*) FROM "+query).Scan(&n))
	return n
}

// delivered waits for the queue to empty, and ends the test unless new mail went to just these addresses.
func (p post) delivered(to ...string) []mailtest.Mail {
	p.T.Helper()
	for wait := time.Now(); p.count("river_job WHERE state <> 'completed'") > 0; time.Sleep(50 * time.Millisecond) {
		if time.Since(wait) > 2*time.Minute {
			p.T.Fatal("the queue does not empty")
		}
	}
	mails := p.box.Take()
	var got []string
	for _, m := range mails {
		got = append(got, m.To)
	}
	slices.Sort(got)
	if !slices.Equal(got, to) {
		p.T.Fatalf("got %q, want mail to %q", mails, to)
	}
	return mails
}

// signUp makes an account through the API, and returns the path of its link to confirm the address.
func (p post) signUp(name, email string) string {
	p.T.Helper()
	body := `{"name":"` + name + `","password":"` + ownPassword + `","email":"` + email + `"}`
	p.Tokens[name] = decoded[leaderboard.Credential](p.do("", "POST /api/v1/users "+body)).Secret
	return p.link(email, "/account/confirm/")
}

// link returns the path of a link in the one new mail.
func (p post) link(to, path string) string {
	p.T.Helper()
	link := p.delivered(to)[0].Link(path)
	if !strings.HasPrefix(link, publicURL+path) {
		p.T.Fatalf("the link %q is not under %s", link, publicURL+path)
	}
	return strings.TrimPrefix(link, publicURL)
}

func (p post) confirmed(name, email string) {
	p.T.Helper()
	p.do(name, "GET "+p.signUp(name, email)).want(http.StatusSeeOther)
}

func TestAnAddressIsConfirmedOnlyByItsOwnAccount(t *testing.T) {
	eachMailingSite(t, func(t *testing.T, p post) {
		squatter := p.signUp("squatter", "asha@example.org")
		own := p.signUp("asha", "Asha@example.org")
		p.do("", "GET "+squatter).want(http.StatusSeeOther)
		p.do("asha", "GET "+squatter).want(http.StatusNotFound)

		check(t, p.Organiser.Approve(t.Context(), "squatter"))
		p.Team("Squatters", "squatter")
		check(t, p.Organiser.Announce(t.Context(), slug, "News"))
		p.do("", "POST /forgot email=asha@example.org").want(http.StatusSeeOther)
		p.delivered()

		p.do("asha", "GET "+own).want(http.StatusSeeOther)
		p.do("asha", "GET "+own).want(http.StatusSeeOther)
		p.do("squatter", "GET "+squatter).want(http.StatusConflict)
	})
}

func TestANewAddressNeedsThePasswordAndEndsOldLinks(t *testing.T) {
	eachMailingSite(t, func(_ *testing.T, p post) {
		first := p.signUp("asha", "asha@example.org")
		p.do("asha", "GET "+first).want(http.StatusSeeOther)
		p.do("", "POST /forgot email=asha@example.org")
		reset := p.link("asha@example.org", "/reset/")

		const change = "POST /account/contact email=new@example.org&password="
		p.do("asha", change).want(http.StatusBadRequest, "needs it")
		p.do("asha", change+p.Tokens["asha"]).want(http.StatusBadRequest, "needs it")
		p.do("asha", "POST /account/contact email=asha@example.org&affiliation=IIT").want(http.StatusSeeOther)
		p.delivered()
		p.do("asha", change+url.QueryEscape(ownPassword)).want(http.StatusSeeOther)
		p.link("new@example.org", "/account/confirm/")
		p.do("asha", "GET "+first).want(http.StatusNotFound)
		p.do("", "GET "+reset).want(http.StatusNotFound)

		p.do("asha", "POST /account/contact/resend").want(http.StatusSeeOther)
		p.delivered("new@example.org")
	})
}

func TestTheResetFormTellsNothingAndIsThrottled(t *testing.T) {
	p := withMail(newServer(t, site.Hosting{}, Options{}), publicURL)
	p.confirmed("asha", "asha@example.org")
	for _, status := range []int{303, 303, 303, 429} {
		known, unknown := p.do("", "POST /forgot email=asha@example.org"), p.do("", "POST /forgot email=bo@example.org")
		known.want(status)
		unknown.want(status)
		if known.Header().Get("Location") != unknown.Header().Get("Location") {
			t.Errorf("the answers differ: %v and %v", known.Header(), unknown.Header())
		}
	}
	p.delivered("asha@example.org", "asha@example.org", "asha@example.org")
}

func TestStrangersCannotFloodAnAddressOrKeepItsOwnerOut(t *testing.T) {
	p := withMail(newServer(t, site.Hosting{}, Options{}), publicURL)
	for _, name := range []string{"first", "second", "third"} {
		p.signUp(name, "asha@example.org")
	}
	p.do("third", "POST /account/contact/resend").want(http.StatusTooManyRequests)
	p.do("", "POST /signup name=asha&password=a+long+password&email=asha@example.org").want(http.StatusSeeOther)
	p.delivered()
}

func TestMailIsTriedAgainAndLeavesNoSecret(t *testing.T) {
	eachMailingSite(t, func(t *testing.T, p post) {
		p.box.Busy.Store(1)
		p.confirmed("asha", "asha@example.org")
		forged := request("POST /forgot email=ASHA@example.org")
		forged.Host = "other.example.org"
		p.send("", forged)
		reset := p.link("asha@example.org", "/reset/")
		p.do("", `POST /api/v1/users {"name":"bo","password":"a long password","email":"nobody@example.org"}`)
		p.delivered()
		if links := p.count("credentials WHERE purpose = 'confirmation'"); links != 1 {
			t.Errorf("%d links to confirm are stored, and one was sent", links)
		}

		rows, err := p.db.QueryContext(t.Context(), `SELECT args, errors FROM river_job`)
		check(t, err)
		defer rows.Close()
		stored := p.log.String()
		for rows.Next() {
			var args, failures []byte
			check(t, rows.Scan(&args, &failures))
			stored += string(args) + string(failures)
		}
		check(t, rows.Err())
		if !strings.Contains(stored, "email_key") || strings.Contains(stored, "@example.org") ||
			strings.Contains(stored, "heldout_") || strings.Contains(stored, mailtest.Password) {
			t.Errorf("the jobs are missing, or they or the log hold an address or a secret:\n%s", stored)
		}
		p.do("", "POST "+reset+" password=another+password").want(http.StatusSeeOther)
		p.do("", "POST "+reset+" password=another+password").want(http.StatusNotFound)
	})
}

func TestAnOrganisersLinkEndsTheTrustInAnAddress(t *testing.T) {
	p := withMail(newServer(t, site.Hosting{}, Options{}), publicURL)
	p.confirmed("asha", "intruder@example.org")
	secret, err := p.Organiser.ResetSecret(t.Context(), "asha")
	check(t, err)
	p.do("", "POST /reset/"+secret+" password=another+password").want(http.StatusSeeOther)
	p.do("", "POST /forgot email=intruder@example.org")
	p.delivered()
}

func TestAnnouncementsGoToThoseWhoTakePartAndWantThem(t *testing.T) {
	eachMailingSite(t, func(t *testing.T, p post) {
		for _, name := range []string{"asha", "muted", "suspended", "outsider"} {
			p.confirmed(name, name+"@example.org")
			check(t, p.Organiser.Approve(t.Context(), name))
			p.delivered(name + "@example.org")
		}
		p.Team("Three", "asha", "muted", "suspended")
		p.do("muted", "POST /account/contact email=muted@example.org&muted=true").want(http.StatusSeeOther)
		check(t, p.Organiser.Suspend(t.Context(), "suspended"))
		check(t, p.Organiser.Announce(t.Context(), slug, "100%s <b>தமிழ்</b>"))
		if got := p.delivered("asha@example.org")[0]; !strings.HasPrefix(got.Text, "100%s <b>தமிழ்</b>") {
			t.Errorf("got %q", got)
		}
	})
}

func TestContactsAreAskedForAsChosenAndStayPrivate(t *testing.T) {
	s := newServer(t, site.Hosting{}, Options{})
	const signUp = "POST /signup password=a+long+password&name="
	s.do("", signUp+"early&email=early@example.org&affiliation=Unasked").want(http.StatusSeeOther)
	s.do(organiser, "POST /admin/contacts ask-email=yes&ask-affiliation=off").want(http.StatusBadRequest)
	s.do(organiser, "POST /admin/contacts ask-email=required&ask-affiliation=optional").want(http.StatusSeeOther)
	s.do("", signUp+"bo").want(http.StatusBadRequest, "ask for an email address")
	s.do("", signUp+"bo&email=bo@example").want(http.StatusBadRequest, "not an email address")
	s.do("", signUp+"bo&email=bo@example.org").want(http.StatusSeeOther)
	s.Submit("asha", 30, 70)
	s.do("asha", "POST /account/contact email=%2Basha@example.org&affiliation=%3D1%2B1").want(http.StatusSeeOther)

	records, err := csv.NewReader(s.do(organiser, "GET /admin/contacts/export").Body).ReadAll()
	check(t, err)
	want := [][]string{
		{"asha", "'+asha@example.org", "no", "'=1+1", "yes", "approved"},
		{"bo", "bo@example.org", "no", "", "yes", "waiting for approval"},
		{"early", "", "no", "", "yes", "waiting for approval"},
		{organiser, "", "no", "", "yes", "organiser"},
	}
	if !slices.EqualFunc(records[1:], want, slices.Equal) {
		t.Errorf("got %q, want %q", records[1:], want)
	}
	if own := s.do(
		organiser,
		"GET /admin/contacts/export?competition="+slug,
	).Body; strings.Count(
		own.String(),
		"\n",
	) != 2 {
		t.Errorf("the competition's list should hold asha alone:\n%s", own)
	}
	s.Member("other")
	for _, step := range walk {
		if line := filled(routeOf(step.line), "none", "none"); strings.HasPrefix(line, "GET") {
			if strings.Contains(s.do("other", line).Body.String(), "asha@example.org") {
				t.Errorf("%s shows another's address", line)
			}
		}
	}
}

func TestMailInABrowser(t *testing.T) {
	inBrowser(t, sitetest.Small, site.Hosting{}, func(s *server, b *browser) {
		p := withMail(s, b.site)
		asOrganiser := func(address string) { b.open(address).keys(organiser + "\t" + s.Tokens[organiser]) }
		asOrganiser("/admin/contacts")
		b.fill("[name=ask-email]", "required", "[name=ask-affiliation]", "required").press("Save").sees("Saved")
		b.press("Sign out").open("/signup")
		b.fill("[name=name]", tamilAccount, "[name=password]", ownPassword)
		b.fill("[name=email]", longEmail, "[name=affiliation]", tamilInstitute).looks("mail-signup").click("#enter")
		b.open("/account").looks("mail-account").press("Contact details").sees("not confirmed yet")
		b.looks("mail-contact")
		b.press("Sign out").open(p.delivered(longEmail)[0].Link("/confirm/"))
		b.fill("[name=name]", tamilAccount, "[name=password]", ownPassword).click("#enter").sees("confirmed")
		b.press("Sign out")

		asOrganiser("/admin/users")
		b.press("Approve", tamilAccount)
		if got := p.delivered(longEmail)[0]; !strings.Contains(got.Text, tamilAccount) {
			b.t.Errorf("the approval is %q", got)
		}
		token, err := s.Organiser.AddUser(b.t.Context(), site.NewUser{Name: tamilAccount, Existing: true})
		check(b.t, err)
		s.Tokens[tamilAccount] = token
		s.Team(tamilAccount, tamilAccount)
		b.open(page).press("Announcements").fill("[name=text]", "The deadline moves.").click("#announce")
		if got := p.delivered(longEmail)[0]; !strings.Contains(got.Text, "The deadline moves.") {
			b.t.Errorf("the announcement is %q", got)
		}
		b.open("/admin").press("Contacts").fill("[name=competition]", slug).press("Show")
		b.sees(longEmail, tamilInstitute).looks("mail-contacts").press("Sign out")

		b.open("/signin").press("get a link by mail").looks("mail-forgot").keys(longEmail).sees("on its way")
		b.open(p.delivered(longEmail)[0].Link("/reset/")).keys("another password").sees("Your password is set")
	})
}
