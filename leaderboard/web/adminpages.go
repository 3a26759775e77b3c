package web

import (
	"context"
	"mime/multipart"
	"net/url"
	"slices"
	"strings"

	"heldout/harness"
	"heldout/harness/report"
	"heldout/leaderboard"
	"heldout/leaderboard/amend"
	"heldout/leaderboard/site"
)

func manageAddress(slug string) string { return "/admin/competitions/" + url.PathEscape(slug) }

func adminPage(c *call, o site.Organiser) error {
	listed, err := o.Competitions(c.ctx)
	if err != nil {
		return err
	}
	preparations, err := o.Preparations(c.ctx)
	if err != nil {
		return err
	}
	return c.render("admin", frame{Title: "Organise", Tab: "competitions"}, struct {
		Hosted     []leaderboard.Listing
		Unfinished []*site.Preparation
	}{listed, slices.DeleteFunc(preparations, func(p *site.Preparation) bool { return p.Competition != nil })})
}

// postedHosting reads the fields that the forms for hosting share.
func (c *call) postedHosting() site.Hosting {
	hosting := site.Hosting{
		Slug:     strings.TrimSpace(c.PostForm("slug")),
		Event:    c.PostForm("event"),
		Feedback: leaderboard.Feedback(c.PostForm("feedback")),
		Settings: leaderboard.Changes{},
	}
	offered := []leaderboard.Setting{
		leaderboard.SetOpens, leaderboard.SetCloses, leaderboard.SetDaily, leaderboard.SetFinals,
	}
	for _, name := range offered {
		if text := c.PostForm(string(name)); text != "" {
			hosting.Settings[name] = text
		}
	}
	return hosting
}

func hostForm(c *call, o site.Organiser) (next string, err error) {
	if err := c.checkNewDeadline(); err != nil {
		return "", err
	}
	hosting := c.postedHosting()
	hosting.Draft = c.PostForm("draft") != ""
	hosting.Replace = c.PostForm("replace")
	err = c.withFile(func(file multipart.File, header *multipart.FileHeader) error {
		bundle, err := site.OpenZippedBundle(file, header.Size, header.Filename)
		if err != nil {
			return err
		}
		hosted, err := o.Host(c.ctx, bundle, hosting)
		next = manageAddress(hosted.Slug) + "?done=hosted"
		return err
	})
	return next, err
}

func logPage(c *call, o site.Organiser) error {
	actions, err := o.Log(c.ctx)
	if err != nil {
		return err
	}
	page, err := pageOf(c, leaderboard.Search(actions, c.Query("q")), "/admin/log")
	if err != nil {
		return err
	}
	return c.render("log", frame{Title: "Log", Tab: "log"}, page)
}

func usersPage(c *call, o site.Organiser) error {
	users, err := o.Users(c.ctx)
	if err != nil {
		return err
	}
	var data struct {
		Page paged[leaderboard.User]
		Open bool
		// Appointable says, by name, who can be made an organiser.
		Appointable map[string]bool
		InPerson    bool
	}
	data.InPerson = o.InPerson()
	if data.Page, err = pageOf(c, leaderboard.Search(users, c.Query("q")), "/admin/users"); err != nil {
		return err
	}
	if data.Open, err = o.RegistrationOpen(c.ctx); err != nil {
		return err
	}
	if data.Appointable, err = o.Appointable(c.ctx, data.Page.Rows); err != nil {
		return err
	}
	return c.render("users", frame{Title: "Accounts", Tab: "users"}, data)
}

func userForm(c *call, o site.Organiser) (string, error) {
	next := "/admin/users?done=saved"
	action, err := choose(c, map[string]func(ctx context.Context, name string) error{
		"approve": o.Approve,
		"appoint": o.Appoint,
		"suspend": o.Suspend,
		"registration": func(ctx context.Context, _ string) error {
			return o.SetRegistration(ctx, c.PostForm("open") == "true")
		},
		"reset": func(ctx context.Context, name string) error {
			secret, err := o.ResetSecret(ctx, name)
			if err == nil {
				next = ""
				c.secret = ResetLink(c.origin(), secret)
			}
			return err
		},
	})
	if err == nil {
		err = action(c.ctx, c.PostForm("name"))
	}
	return next, err
}

// ResetLink returns the page at which a one-time secret sets a password.
func ResetLink(origin, secret string) string { return origin + "/reset/" + secret }

func managePage(c *call, o site.Organiser) error {
	view, board, err := c.board()
	if err != nil {
		return err
	}
	baselines, err := c.postedBaselines(view)
	if err != nil {
		return err
	}
	_, tooEarly := view.Reveal(o.Now())
	values := map[string]string{}
	shown := map[string]string{}
	for name, text := range amend.Values(*view.Competition) {
		values[string(name)] = text
		shown[shownPrefix+string(name)] = fieldDigest(text)
	}
	return c.render("manage", c.within(view, "manage", "Manage"), struct {
		Values, Shown map[string]string
		Formats       []string
		Board         leaderboard.Board
		// Frozen says that the reveal is due, which fixes the dates even while it waits for the queue.
		Revealed, Frozen bool
		EventFormats     []string
		Baselines        []postedBaseline
		// TooEarly is why the reveal would be refused now.
		TooEarly error
	}{
		values, shown, site.ExportFormats(), board, view.Revealed(o.Now()), view.RevealDue(o.Now()),
		report.Formats(), baselines, tooEarly,
	})
}

// A hidden field holds the digest of what each setting's field first showed. Only the
// fields that were edited count, so that an old page cannot undo what others have changed since.
const shownPrefix = "shown-"

func fieldDigest(text string) string {
	return leaderboard.HashSecret(strings.ReplaceAll(text, "\r\n", "\n"))[:16]
}

// editedSettings returns the fields of the settings' form that differ from what they first showed.
func editedSettings(c *call) leaderboard.Changes {
	changes := leaderboard.Changes{}
	for name := range c.Request.PostForm {
		text := c.PostForm(name)
		isSetting := name != confirmField && !strings.HasPrefix(name, shownPrefix)
		if isSetting && fieldDigest(text) != c.PostForm(shownPrefix+name) {
			changes[leaderboard.Setting(name)] = text
		}
	}
	return changes
}

func baselineForm(c *call, o site.Organiser) (string, error) {
	return manageAddress(c.Param("slug")) + "?done=saved", c.withUpload(func(upload site.Upload) error {
		_, err := o.PostBaseline(c.ctx, c.Param("slug"), harness.Part(c.PostForm("phase")), c.PostForm("name"), upload)
		return err
	})
}

func removeBaselineForm(c *call, o site.Organiser) (string, error) {
	return manageAddress(c.Param("slug")) + "?done=saved", o.RemoveBaseline(c.ctx, c.Param("slug"), c.PostForm("name"))
}

func teamsPage(c *call, o site.Organiser) error {
	view, err := c.view()
	if err != nil {
		return err
	}
	teams, err := o.Teams(c.ctx, view)
	if err != nil {
		return err
	}
	page, err := pageOf(c, teams, manageAddress(view.Slug)+"/teams")
	if err != nil {
		return err
	}
	return c.render("teams", c.within(view, "teams", "Teams"), page)
}

func disqualifyForm(c *call, o site.Organiser) (string, error) {
	return manageAddress(
			c.Param("slug"),
		) + "/teams?done=saved", o.Disqualify(c.ctx, c.Param("slug"), c.PostForm("name"),
			c.PostForm("disqualified") == "true")
}

func reviewPage(c *call, o site.Organiser) error {
	view, err := c.view()
	if err != nil {
		return err
	}
	reviewed, err := o.Review(c.ctx, view)
	if err != nil {
		return err
	}
	flagged := slices.DeleteFunc(slices.Clone(reviewed), func(r leaderboard.Reviewed) bool { return r.Flags == nil })
	data := struct {
		Page         paged[leaderboard.Reviewed]
		All, Flagged int
		OnlyFlagged  bool
	}{All: len(reviewed), Flagged: len(flagged), OnlyFlagged: c.Query("flagged") != ""}
	if data.OnlyFlagged {
		reviewed = flagged
	}
	if data.Page, err = pageOf(c, reviewed, manageAddress(view.Slug)+"/submissions"); err != nil {
		return err
	}
	return c.render("review", c.within(view, "review", "All submissions"), data)
}

func examinePage(c *call, o site.Organiser) error {
	view, err := c.view()
	if err != nil {
		return err
	}
	examined, err := o.Examine(c.ctx, view, c.Param("id"))
	if err != nil {
		return err
	}
	return c.render("examine", c.within(view, "review", "Submission"), examined)
}
