package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/url"
	"slices"

	"heldout/leaderboard"
	"heldout/leaderboard/site"
)

func homePage(c *call) error {
	listed, err := c.visitor.Competitions(c.ctx)
	if err != nil {
		return err
	}
	return c.render("home", frame{Title: "Competitions"}, listed)
}

type historyData struct {
	leaderboard.History
	Pager pager
	// Fresh holds the submission that was just made, or those of one file in each of its tracks.
	Fresh []leaderboard.Receipt
	// Shut is why no upload is taken now.
	Shut error
	// MustAccept says that the organisers' rules stand in the way.
	MustAccept bool
	// Key makes a form that is sent twice count once.
	Key              string
	Closed, Revealed bool
}

func historyAddress(c *call) string {
	return "/competitions/" + url.PathEscape(c.Param("slug")) + "/submissions"
}

func historyPage(c *call, member site.Member) error {
	view, history, page, err := c.history(member, 1)
	if err != nil {
		return err
	}
	now := c.visitor.Now()
	data := historyData{
		History:  history,
		Pager:    c.pager(page, history.Count, historyAddress(c)),
		Key:      rand.Text(),
		Closed:   view.Closed(now),
		Revealed: view.Revealed(now),
	}
	_, notOpen := view.PhaseFor(now)
	data.Shut = cmp.Or(history.Barred, notOpen)
	consent, err := view.Consent(c.ctx)
	if err != nil {
		return err
	}
	data.MustAccept = consent.Needed
	data.Fresh = history.OfOneFile(c.Query("new"))
	return c.render("history", c.within(view, "submissions", "Submissions"), data)
}

func submitForm(c *call, member site.Member) (next string, err error) {
	err = c.withUpload(func(upload site.Upload) error {
		submitted, err := member.Submit(c.ctx, c.Param("slug"), upload)
		next = historyAddress(c) + "?new=" + submitted.ID
		return err
	})
	return next, err
}

func entryForm(c *call, member site.Member) (string, error) {
	repick := func(keep bool) func(context.Context, string, string) error {
		return func(ctx context.Context, slug, id string) error {
			view, history, _, err := c.history(member, 1)
			if err != nil {
				return err
			}
			picks := slices.DeleteFunc(history.Picks, func(pick string) bool { return pick == id })
			if keep {
				picks = append(picks, id)
			}
			return member.Pick(ctx, slug, picks, view.Tracks...)
		}
	}
	action, err := choose(
		c,
		map[string]func(ctx context.Context, slug, id string) error{
			"pick":     repick(true),
			"unpick":   repick(false),
			"withdraw": member.Withdraw,
			"cancel":   member.Cancel,
		},
	)
	if err != nil {
		return "", err
	}
	return historyAddress(c) + "?done=saved", action(c.ctx, c.Param("slug"), c.Param("id"))
}

func teamPage(c *call, member site.Member) error {
	view, membership, err := c.membership(member)
	if err != nil {
		return err
	}
	return c.render("team", c.within(view, "team", "Team"), membership)
}

func teamForm(c *call, member site.Member) (string, error) {
	next := "/competitions/" + url.PathEscape(c.Param("slug")) + "/team?done=saved"
	return next, c.changeTeam(member, c.PostForm("name"))
}
