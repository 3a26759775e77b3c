package web

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/oauth2-proxy/mockoidc"

	"heldout/leaderboard/site"
	"heldout/leaderboard/sitetest"
	"heldout/leaderboard/sso"
)

// campus is a site with a provider, both on loopback.
type campus struct {
	*server
	mock     *mockoidc.MockOIDC
	provider *sso.Provider
}

func eachCampus(t *testing.T, test func(*testing.T, campus)) {
	sitetest.EachDatabase(t, func(t *testing.T, database string) {
		mock, err := mockoidc.Run()
		check(t, err)
		t.Cleanup(func() { check(t, mock.Shutdown()) })
		provider, err := sso.New(sso.Config{
			Name: "அண்ணா பல்கலைக்கழகம்", Issuer: mock.Issuer(), ClientID: mock.ClientID, Secret: mock.ClientSecret,
		})
		check(t, err)
		s := deploy(sitetest.NewWorld(t, database, sitetest.Small, site.Hosting{}), Options{Provider: provider})
		listening := httptest.NewServer(s.handler)
		t.Cleanup(listening.Close)
		provider.Site = listening.URL
		test(t, campus{s, mock, provider})
	})
}

// traveller keeps cookies and follows redirects.
type traveller struct {
	campus
	client *http.Client
}

// traveller returns one who may change the query of the address at which it reaches the provider.
func (c campus) traveller(change func(url.Values)) traveller {
	jar, err := cookiejar.New(nil)
	check(c.T, err)
	return traveller{c, &http.Client{Jar: jar, CheckRedirect: func(r *http.Request, _ []*http.Request) error {
		if change != nil && r.URL.Path == mockoidc.AuthorizationEndpoint {
			query := r.URL.Query()
			change(query)
			r.URL.RawQuery = query.Encode()
		}
		return nil
	}}}
}

// visit makes a request as request reads it, and ends the test unless the last page holds some words.
func (v traveller) visit(line, words string) traveller {
	v.T.Helper()
	r := request(line)
	sent, err := http.NewRequestWithContext(v.T.Context(), r.Method, v.provider.Site+r.RequestURI, r.Body)
	check(v.T, err)
	sent.Header = r.Header
	got, err := v.client.Do(sent)
	check(v.T, err)
	defer got.Body.Close()
	body, err := io.ReadAll(got.Body)
	check(v.T, err)
	if !strings.Contains(string(body), words) {
		v.T.Fatalf("%s lacks %q:\n%s", line, words, body)
	}
	return v
}

const (
	leave     = "GET /signin/provider?next=/account"
	newcomer  = "Choose the name"
	ashasPage = "<h1><bdi>asha</bdi></h1>"
)

func (v traveller) as(subject, email string, verified bool) traveller {
	v.mock.QueueUser(&mockoidc.MockUser{Subject: subject, Email: email, EmailVerified: verified})
	return v
}

func TestAnIdentityJoinsAnAccountOnlyIfBothVerifiedTheAddress(t *testing.T) {
	eachCampus(t, func(_ *testing.T, c campus) {
		p := withMail(c.server, publicURL)
		confirm := p.signUp("asha", "asha@example.org")
		c.traveller(nil).as("1", "asha@example.org", true).visit(leave, newcomer)
		p.do("asha", "GET "+confirm)
		impostor := c.traveller(nil).as("2", "asha@example.org", false).visit(leave, newcomer)
		impostor.visit("POST /signin/provider/account?next=/account/contact name=two&email=asha@example.org",
			"not confirmed yet")
		c.traveller(nil).as("1", "ASHA@example.org", true).visit(leave, ashasPage)
		c.traveller(nil).as("1", "moved@example.org", false).visit(leave, ashasPage)
		// The university has given the address to someone else.
		c.traveller(nil).as("3", "asha@example.org", true).visit(leave, newcomer)
	})
}

func TestASignInThatIsNotThisBrowsersIsRefused(t *testing.T) {
	eachCampus(t, func(_ *testing.T, c campus) {
		for field, words := range map[string]string{
			"state": "did not begin in this browser", "nonce": "did not work", "code_challenge": "did not work",
		} {
			v := c.traveller(func(query url.Values) { query.Set(field, "another") })
			v.visit(leave, words).visit("POST /signin/provider/account name=new", "has expired")
		}
		c.traveller(nil).visit("GET "+sso.CallbackPath+"?code=x", "did not begin in this browser")
		v := c.traveller(nil).visit(leave, newcomer)
		c.Pass(site.ArrivalLifetime)
		v.visit("POST /signin/provider/account name=new", "has expired")
	})
}

func TestConnectingTakesThePasswordAndAResetEndsIt(t *testing.T) {
	eachCampus(t, func(t *testing.T, c campus) {
		v := c.traveller(nil).visit("POST /signup name=asha&password=a+long+password", "waiting")
		v.as("0000-0002", "", false).visit(leave, "Let this person")
		v.visit("POST /signin/provider/connect password=wrong", "needs it")
		v.visit("POST /signin/provider/connect password=a+long+password", "connected to")
		other := c.traveller(nil).as("0000-0002", "", false).visit(leave, ashasPage)
		v.visit("POST /account/contact/disconnect", "Connect your account")
		other.visit("GET /account", "<h1>Sign in")

		v.as("0000-0002", "", false).visit(leave, "Let this person")
		v.visit("POST /signin/provider/connect password=a+long+password", "connected to")
		secret, err := c.Organiser.ResetSecret(t.Context(), "asha")
		check(t, err)
		c.do("", "POST /reset/"+secret+" password=another+password").want(http.StatusSeeOther)
		c.traveller(nil).as("0000-0002", "", false).visit(leave, newcomer)
	})
}

func TestAnOrganiserFromAProviderIsNotTakenForAToken(t *testing.T) {
	eachCampus(t, func(t *testing.T, c campus) {
		v := c.traveller(
			nil,
		).visit(
			leave,
			newcomer,
		).visit("POST /signin/provider/account?next=/account name=asha",
			ashasPage)
		_, err := c.Organiser.AddUser(t.Context(), site.NewUser{Name: "asha", Organiser: true, Existing: true})
		check(t, err)
		v.visit("POST /admin/users/reset name="+organiser, "/reset/heldout_")
	})
}

func TestDeletingAnAccountTakesItsAddressAndIdentity(t *testing.T) {
	eachCampus(t, func(t *testing.T, c campus) {
		p := withMail(c.server, publicURL)
		p.confirmed("asha", "asha@example.org")
		v := c.traveller(nil).as("1", "asha@example.org", true).visit(leave, ashasPage)
		v.visit("POST /account/delete answer=asha", "Sign up")
		if left := p.count("contacts") + p.count("identities"); left != 0 {
			t.Errorf("%d addresses and identities are left", left)
		}
		p.do("", "POST /forgot email=asha@example.org")
		p.delivered()
		v.as("1", "asha@example.org", true).visit(leave, newcomer)
	})
}

func TestAProviderInABrowser(t *testing.T) {
	eachCampus(t, func(t *testing.T, c campus) {
		b := openBrowser(t, c.handler)
		c.provider.Site = b.site
		p := withMail(c.server, b.site)
		signIn := func() *browser {
			c.mock.QueueUser(&mockoidc.MockUser{
				Subject: "0000-0002-1825-0097", PreferredUsername: tamilAccount, Email: longEmail, EmailVerified: true,
			})
			return b.click(".provider")
		}
		b.open("/signin").looks("provider-signin")
		signIn().sees(newcomer).looks("provider-signup").click("#enter").sees(tamilAccount, "waiting")
		b.open(page + "/team").sees("waiting for an organiser's approval")
		check(t, c.Organiser.Approve(t.Context(), tamilAccount))
		p.delivered(longEmail)
		b.open("/account/contact").sees("confirmed", "0000-0002-1825-0097").looks("provider-contact").press("Sign out")

		b.open(page + "/submissions")
		signIn()
		if evaluate[string](b, "location.pathname") != page+"/submissions" {
			t.Error("signing in lost the page")
		}
		check(t, c.Organiser.Suspend(t.Context(), tamilAccount))
		b.press("Sign out").open(page + "/submissions")
		signIn().sees("suspended your account").press("Sign out")

		// The same address, which the provider has not verified, leads to no account.
		c.mock.QueueUser(&mockoidc.MockUser{Subject: "8", Email: longEmail})
		b.open("/signin").click(".provider").sees(newcomer).lacks("Sign out")

		b.open("/account/contact").keys(organiser + "\t" + c.Tokens[organiser])
		c.mock.QueueUser(&mockoidc.MockUser{Subject: "7", PreferredUsername: tamilAccount, Email: longEmail})
		b.press("Connect").sees("Let this person").looks("provider-connect").click("#enter").sees("connected to 7")
	})
}
