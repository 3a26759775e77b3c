package web

import (
	"strings"

	"heldout/leaderboard"
	"heldout/leaderboard/site"
)

func (c *call) login() site.Login {
	return site.Login{
		Name:     c.PostForm("name"),
		Password: c.PostForm("password"),
		Address:  c.address(),
		Contact:  c.contact(),
	}
}

func signInPage(c *call) error {
	mails, err := c.visitor.Mails(c.ctx)
	if err != nil {
		return err
	}
	return c.render("signin", frame{Title: "Sign in"}, struct {
		Mails bool
		Next  string
	}{mails, c.nextAddress()})
}

func signUpPage(c *call) error { return c.signUpPage(nil) }

// signUpPage asks for no password of someone whom a provider has vouched for.
func (c *call) signUpPage(vouched *leaderboard.Identity) error {
	var given leaderboard.Contact
	var name string
	if vouched != nil {
		given = leaderboard.Contact{Email: vouched.Email, Confirmed: vouched.Verified}
		// Names are public, and some providers' user names are addresses.
		name, _, _ = strings.Cut(vouched.Name, "@")
	}
	fields, err := c.contactFields(given)
	if err != nil {
		return err
	}
	open, err := c.visitor.RegistrationOpen(c.ctx)
	if err != nil {
		return err
	}
	// An account that has to wait would be refused by the page that asked for it.
	next := "/"
	if open {
		next = c.nextAddress()
	}
	return c.render("signup", frame{Title: "Sign up"}, struct {
		contactFields
		Open, Vouched bool
		Name, Next    string
	}{fields, open, vouched != nil, leaderboard.Slug(name), next})
}

// begin starts a session, unless getting it failed.
func (c *call) begin(session leaderboard.Credential, err error) error {
	if err == nil {
		c.setSession(session.Secret)
	}
	return err
}

func loginForm(enter entrance, page func(*call) error) func(*call) error {
	return func(c *call) error {
		err := c.begin(enter(c.visitor, c.ctx, c.login(), site.Grant{Purpose: leaderboard.Session}))
		return c.settle(c.nextAddress(), err, func() error { return page(c) })
	}
}

func resetPage(c *call) error {
	reset, err := c.visitor.Resetting(c.ctx, c.Param("secret"))
	if err != nil {
		return err
	}
	return c.render("reset", frame{Title: "Set a password"}, reset)
}

func resetForm(c *call) error {
	err := c.begin(c.visitor.ResetPassword(c.ctx, c.Param("secret"), c.login()))
	return c.settle("/account?done=password", err, func() error { return resetPage(c) })
}

func signOutForm(c *call, account site.Account) error {
	session, _ := c.Cookie(sessionCookie)
	return c.settle("/", c.begin(leaderboard.Credential{}, account.SignOut(c.ctx, session)), nil)
}

func accountPage(c *call, account site.Account) error {
	tokens, err := account.Tokens(c.ctx)
	if err != nil {
		return err
	}
	hasPassword, err := account.HasPassword(c.ctx)
	if err != nil {
		return err
	}
	_, kept := account.DeleteEffect(c.ctx)
	if kept != nil && leaderboard.CodeOf(kept) == "" {
		return kept
	}
	return c.render("account", frame{Title: "Account"}, struct {
		Tokens                []leaderboard.Credential
		HasPassword, InPerson bool
		// Kept is why the account cannot be deleted.
		Kept error
	}{tokens, hasPassword, account.InPerson(), kept})
}

func newTokenForm(c *call, account site.Account) (string, error) {
	token, err := account.Issue(c.ctx, site.Grant{Purpose: leaderboard.Token, Name: c.PostForm("name")})
	if err == nil {
		c.secret = token.Secret
	}
	return "", err
}

func revokeForm(c *call, account site.Account) (string, error) {
	return "/account?done=saved", account.Revoke(c.ctx, c.Param("id"))
}

func passwordForm(c *call, account site.Account) (string, error) {
	return "/account?done=password", c.begin(account.ChangePassword(c.ctx, c.login(), c.PostForm("new")))
}
