package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"

	"heldout/leaderboard"
	"heldout/leaderboard/site"
)

// Each form that posts is given these two fields. No handler sees them.
const (
	// onceField is random, and tells a form that is sent again from one that is filled in again.
	onceField = "form-once"
	// pageField is the address of the form's page.
	pageField = "form-page"
)

var postingForm = regexp.MustCompile(`<form [^>]*method="post"[^>]*>`)

// stampForms adds the fields to a rendered page, so that no template can forget them.
// Users' text is escaped by then, and cannot look like a form.
func (c *call) stampForms(page []byte) []byte {
	const hidden = `<input type="hidden" name="%s" value="%s">`
	fields := fmt.Sprintf(hidden+hidden, onceField, rand.Text(), pageField, html.EscapeString(c.here()))
	tags := postingForm.FindAllIndex(page, -1)
	stamped := make([]byte, 0, len(page)+len(tags)*len(fields))
	copied := 0
	for _, tag := range tags {
		end := tag[1]
		stamped = append(stamped, page[copied:end]...)
		stamped = append(stamped, fields...)
		copied = end
	}
	return append(stamped, page[copied:]...)
}

// takeField removes a field from the request's form, and returns it.
func (c *call) takeField(name string) string {
	value := c.Request.PostForm.Get(name)
	c.Request.PostForm.Del(name)
	c.Request.Form.Del(name)
	if c.Request.MultipartForm != nil {
		delete(c.Request.MultipartForm.Value, name)
	}
	return value
}

// outcome is the answer to a form that worked: a redirect, or a page that shows a new secret to one user.
type outcome struct {
	Location string
	Cookies  []string
	Page     []byte
	UserID   string
}

// answerForm handles a form whose body has been read, or repeats the answer that it got before.
func (c *call) answerForm(handle func(*call) error) error {
	c.comeFrom(c.takeField(pageField))
	key := c.takeField(onceField)
	if key == "" {
		return handle(c)
	}
	var failure error
	sent := site.SentForm{Content: key + c.formContent(), Address: c.address()}
	earlier, err := c.visitor.Once(c.ctx, sent, func() []byte {
		// A second click makes the browser drop the first request, which must not stop halfway.
		c.ctx = context.WithoutCancel(c.ctx)
		failure = recovered(func() error { return handle(c) })
		return c.outcome()
	})
	switch {
	case earlier != nil:
		return c.repeat(earlier)
	case err != nil && c.Writer.Written():
		c.Log.Warn("a form was answered, but sending it again may repeat its work", "error", err)
		return failure
	}
	return errors.Join(failure, err)
}

// formContent differs between any two forms that ask for different things.
func (c *call) formContent() string {
	content := url.Values{"address": {c.Request.URL.Path}, "fields": {c.Request.PostForm.Encode()}}
	if c.Request.MultipartForm != nil {
		for field, files := range c.Request.MultipartForm.File {
			for _, file := range files {
				content.Add("file "+field, fmt.Sprint(file.Size, " ", file.Filename))
			}
		}
	}
	return content.Encode()
}

// outcome returns the answer that was just given. It is nil for a refusal or a question, which changed nothing.
func (c *call) outcome() []byte {
	header := c.Writer.Header()
	given := outcome{header.Get("Location"), header.Values("Set-Cookie"), c.secretPage, c.visitor.User().ID}
	if given.Location == "" && given.Page == nil {
		return nil
	}
	encoded, _ := json.Marshal(given) //nolint:errchkjson // It holds only text and bytes.
	return encoded
}

func (c *call) repeat(encoded []byte) error {
	var earlier outcome
	if err := json.Unmarshal(encoded, &earlier); err != nil {
		return err
	}
	switch {
	case earlier.Page == nil:
		c.Writer.Header()["Set-Cookie"] = earlier.Cookies
		c.Redirect(http.StatusSeeOther, earlier.Location)
	case earlier.UserID == c.visitor.User().ID:
		c.send(htmlType, earlier.Page)
	default:
		// The next person at a shared computer is shown no secret.
		c.Redirect(http.StatusSeeOther, c.here())
	}
	return nil
}

// noticeCookie carries the name of a notice from a form to the next page. Unlike an address, no link can set it.
const noticeCookie = "heldout_notice"

func (c *call) setNotice(name string, seconds int) {
	http.SetCookie(c.Writer, &http.Cookie{
		Name: noticeCookie, Value: name, Path: "/", MaxAge: seconds,
		HttpOnly: true, Secure: c.secure(), SameSite: http.SameSiteLaxMode,
	})
}

func (c *call) hasNotice() bool {
	_, err := c.Cookie(noticeCookie)
	return err == nil
}

// takeNotice returns what the last form left to be said, once.
func (c *call) takeNotice() string {
	name, err := c.Cookie(noticeCookie)
	if err != nil {
		return ""
	}
	c.setNotice("", -1)
	return notices[name]
}

// proceed sends the browser on from a form that worked. A "done" in next's query names a notice, and
// leaves the address. If next is then just the form's own page, it keeps that page's number and filters.
func (c *call) proceed(next string) error {
	address, err := url.Parse(next)
	if err != nil {
		return err
	}
	if query := address.Query(); query.Has("done") {
		// After signing in, next is whatever a link said.
		if next != c.Query("next") {
			c.setNotice(query.Get("done"), 60)
		}
		query.Del("done")
		address.RawQuery = query.Encode()
	}
	if c.from != nil && c.from.Path == address.Path {
		address.RawQuery = cmp.Or(address.RawQuery, c.from.RawQuery)
	}
	c.Redirect(http.StatusSeeOther, address.String())
	return nil
}

// askToSignIn answers a form whose session has ended, and leads back to the form's page afterwards.
func askToSignIn(c *call) error {
	c.refusal = leaderboard.Refuse(leaderboard.Unauthorised,
		"you are no longer signed in, so nothing was changed; sign in, and you will be back where you were")
	c.Request.PostForm = nil
	return signInPage(c)
}
