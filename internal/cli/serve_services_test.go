package cli_test

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/oauth2-proxy/mockoidc"

	"heldout/leaderboard"
	"heldout/leaderboard/mail"
	"heldout/leaderboard/mail/mailtest"
	"heldout/leaderboard/sitetest"
	"heldout/leaderboard/sso"
)

func TestServeUsesTheProviderAndTheMailServerOfItsFlags(t *testing.T) {
	provider, err := mockoidc.Run()
	sitetest.Check(t, err)
	t.Cleanup(func() { sitetest.Check(t, provider.Shutdown()) })
	box := mailtest.Start(t, nil)
	t.Setenv(sso.SecretVariable, provider.ClientSecret)
	t.Setenv(mail.PasswordVariable, mailtest.Password)

	// The site's public address is a proxy's, which is known before the server has a port.
	proxy := httptest.NewUnstartedServer(nil)
	t.Cleanup(proxy.Close)
	public := "http://" + proxy.Listener.Addr().String()
	database := sitetest.SQLite(t)
	askEmail := leaderboard.Questions{Email: "optional", Affiliation: "off"}
	sitetest.Check(t, sitetest.NewEmptyWorld(t, database).Organiser.SetQuestions(t.Context(), askEmail))
	server, err := sitetest.Start("heldout", "serve", "--db", database, "--url", public,
		"--oidc-issuer", provider.Issuer(), "--oidc-client", provider.ClientID, "--oidc-name", "Anna University",
		"--smtp", "smtp://"+mailtest.User+"@"+box.Address, "--mail-from", "task@example.org")
	sitetest.Check(t, err)
	t.Cleanup(func() { _, _ = server.Stop(os.Kill) })
	behind, err := url.Parse(server.URL)
	sitetest.Check(t, err)
	proxy.Config.Handler = httputil.NewSingleHostReverseProxy(behind)
	proxy.Start()

	jar, err := cookiejar.New(nil)
	sitetest.Check(t, err)
	client := &http.Client{Jar: jar}
	// shows sends a form or, with none, asks for a page.
	shows := func(path string, form url.Values, words string) {
		t.Helper()
		method := http.MethodGet
		if form != nil {
			method = http.MethodPost
		}
		request, err := http.NewRequest(method, public+path, strings.NewReader(form.Encode()))
		sitetest.Check(t, err)
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		response, err := client.Do(request)
		sitetest.Check(t, err)
		defer response.Body.Close()
		page, err := io.ReadAll(response.Body)
		if err != nil || !strings.Contains(string(page), words) {
			t.Fatalf("the page lacks %q (%v):\n%s", words, err, page)
		}
	}
	shows("/signin", nil, "Anna University")
	provider.QueueUser(&mockoidc.MockUser{Subject: "17", Email: "asha@example.org", EmailVerified: true})
	shows("/signin/provider", nil, "Choose the name")
	account := url.Values{"name": {"asha"}, "email": {"asha@example.org"}}
	shows("/signin/provider/account", account, "Sign out")

	shows("/forgot", url.Values{"email": {"asha@example.org"}}, "on its way")
	var mails []mailtest.Mail
	for wait := time.Now(); mails == nil && time.Since(wait) < time.Minute; time.Sleep(50 * time.Millisecond) {
		mails = box.Take()
	}
	if len(mails) != 1 || !strings.HasPrefix(mails[0].Link("/reset/"), public) {
		t.Errorf("the mail is %q", mails)
	}

	log, _ := server.Stop(os.Interrupt)
	if !strings.Contains(log, "become its organiser") || !strings.Contains(log, "/setup/heldout_") {
		t.Errorf("the log of an empty site has no link for its organiser:\n%s", log)
	}
	if strings.Contains(log, provider.ClientSecret) || strings.Contains(log, mailtest.Password) {
		t.Errorf("the log holds a secret:\n%s", log)
	}
}
