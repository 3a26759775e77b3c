package web

import (
	"context"
	"io"
	"net/url"
	"strconv"

	"heldout/harness"
	"heldout/leaderboard"
	"heldout/leaderboard/dates"
	"heldout/leaderboard/preview"
	"heldout/leaderboard/site"
)

// confirmField is what the page of a question adds to the form that raised it.
const confirmField = "confirm"

// ask shows an effect, with a button that sends the fields to an address. It needs no script.
func (c *call) ask(view site.View, effect *preview.Effect, address string, fields url.Values) error {
	return c.render("confirm", c.within(view, "manage", effect.Question), struct {
		*preview.Effect
		Address string
		Fields  url.Values
	}{effect, address, fields})
}

// asking is like form for the Manage page, but its act may answer with a question, and then returns no address.
func asking(act func(*call, site.Organiser, site.View) (next string, err error)) func(*call, site.Organiser) error {
	return askingOn(managePage, act)
}

// askingOn is asking for the forms of another page.
func askingOn(
	page func(*call, site.Organiser) error, act func(*call, site.Organiser, site.View) (next string, err error),
) func(*call, site.Organiser) error {
	return func(c *call, o site.Organiser) error {
		view, err := c.view()
		if err != nil {
			return err
		}
		next, err := act(c, o, view)
		if err == nil && next == "" {
			return nil
		}
		return c.settle(next, err, func() error { return page(c, o) })
	}
}

func settingsForm(c *call, o site.Organiser, view site.View) (string, error) {
	changes := editedSettings(c)
	effect, err := o.AmendEffect(c.ctx, view, changes)
	if err != nil {
		return "", err
	}
	if effect != nil && c.PostForm(confirmField) != effect.Action {
		fields := url.Values{confirmField: {effect.Action}}
		for name, text := range changes {
			fields.Set(string(name), text)
		}
		return "", c.ask(view, effect, manageAddress(view.Slug)+"/settings", fields)
	}
	_, err = o.Amend(c.ctx, view.Slug, changes)
	return manageAddress(view.Slug) + "?done=saved", err
}

func revealQuestion(c *call, o site.Organiser, view site.View) (string, error) {
	effect, err := o.RevealEffect(c.ctx, view)
	if err != nil || effect == nil {
		return manageAddress(view.Slug), err
	}
	return "", c.ask(view, effect, manageAddress(view.Slug)+"/reveal", nil)
}

func revealForm(c *call, o site.Organiser) (string, error) {
	if err := o.Reveal(c.ctx, c.Param("slug")); err != nil {
		return "", err
	}
	view, err := c.view()
	done := "revealed"
	if err == nil && view.RevealWaits {
		done = "awaiting"
	}
	return "/competitions/" + url.PathEscape(c.Param("slug")) + "?split=private&done=" + done, err
}

// correctionForm changes nothing yet: it keeps the file, and shows what it would do.
func correctionForm(c *call, o site.Organiser, view site.View) (string, error) {
	correction := site.Correction{Phase: harness.Part(c.PostForm("phase"))}
	err := c.withUpload(func(upload site.Upload) (err error) {
		correction.Name = upload.Name
		correction.Content, err = io.ReadAll(upload.Content)
		return err
	})
	if err != nil {
		return "", err
	}
	plan, err := o.PlanRescore(c.ctx, view.Slug, &correction, func(int, int) {})
	if err != nil {
		return "", err
	}
	if err := o.Propose(c.ctx, view, correction); err != nil {
		return "", err
	}
	return "", c.askToRescore(view, plan)
}

func (c *call) askToRescore(view site.View, plan *site.RescorePlan) error {
	return c.ask(view, plan.Effect, manageAddress(view.Slug)+"/rescore/confirm", url.Values{confirmField: {plan.Key}})
}

// rescoreForm makes the correction that was shown. If that is no longer what would happen, it asks again.
func rescoreForm(c *call, o site.Organiser, view site.View) (string, error) {
	correction, err := o.Proposed(c.ctx, view)
	if err != nil {
		return "", err
	}
	// A long run should not be lost to a proxy that tires of waiting.
	ctx := context.WithoutCancel(c.ctx)
	plan, err := o.PlanRescore(ctx, view.Slug, &correction, func(int, int) {})
	if err != nil {
		return "", err
	}
	if plan.Key != c.PostForm(confirmField) {
		c.refusal = leaderboard.Refuse(leaderboard.Conflict,
			"the labels or the file changed after you were asked, so nothing was done; this is what would happen now")
		return "", c.askToRescore(view, plan)
	}
	_, err = plan.Apply(ctx)
	return manageAddress(view.Slug) + "?done=rescored", err
}

func apiLabels(c *call, o site.Organiser) error {
	view, err := c.view()
	if err != nil {
		return err
	}
	before, err := strconv.Atoi(c.DefaultQuery("before", "0"))
	if err != nil {
		return leaderboard.Refuse(leaderboard.Invalid, "%q is not a correction's number; count from 1",
			c.Query("before"))
	}
	name, content, err := o.Labels(c.ctx, view, harness.Part(c.Query("phase")), before)
	if err != nil {
		return err
	}
	c.attach(name, anyBytes)
	c.send(anyBytes, content)
	return nil
}

// checkNewDeadline refuses a new competition's deadline that has passed. A question would lose the form's file.
func (c *call) checkNewDeadline() error {
	now := c.visitor.Now()
	closes, err := dates.ParseEnd(c.PostForm(string(leaderboard.SetCloses)), now)
	if err != nil || closes.IsZero() || !closes.Before(now) {
		return err
	}
	return leaderboard.Refuse(leaderboard.Invalid,
		"the deadline %s has passed; check its year or, if you mean it, leave it empty and set it under Manage",
		leaderboard.FormatTime(closes))
}
