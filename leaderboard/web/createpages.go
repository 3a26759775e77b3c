package web

import (
	"bytes"
	"io"
	"mime/multipart"
	"slices"
	"strconv"
	"strings"

	"heldout/harness"
	"heldout/leaderboard"
	"heldout/leaderboard/amend"
	"heldout/leaderboard/preview"
	"heldout/leaderboard/recipe"
	"heldout/leaderboard/site"
)

func preparationAddress(id string) string { return "/admin/new/" + id }

// preparing hands a handler the preparation that the address names.
func preparing(handle func(*call, site.Organiser, *site.Preparation) error) func(*call, site.Organiser) error {
	return func(c *call, o site.Organiser) error {
		p, err := o.Preparation(c.ctx, c.Param("id"))
		if err != nil {
			return err
		}
		return handle(c, o, p)
	}
}

func labelledFilesForm(c *call, o site.Organiser) (string, error) {
	var files []recipe.File
	for _, field := range []struct {
		name string
		part harness.Part
	}{{"file", ""}, {"dev", harness.Dev}, {"test", harness.Test}} {
		headers := c.Request.MultipartForm.File[field.name]
		if field.part != "" && len(headers) > 1 {
			return "", leaderboard.Refuse(leaderboard.Invalid, "choose one %s file", field.part)
		}
		for _, header := range headers {
			content, err := contentOf(header)
			if err != nil {
				return "", err
			}
			files = append(files, recipe.File{Name: header.Filename, Part: field.part, Content: content})
		}
	}
	id, err := o.BeginPreparation(c.ctx, files, c.PostForm("replace"))
	return preparationAddress(id), err
}

func contentOf(header *multipart.FileHeader) ([]byte, error) {
	file, err := header.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// choicesData is what the form of choices shows.
type choicesData struct {
	*site.Preparation
	Kinds []recipe.Kind
	// Resuggested says that the target or its kind was changed, and with it what depends on that.
	Resuggested bool
}

// Among reports whether a name is one of some.
func (choicesData) Among(names []string, name string) bool { return slices.Contains(names, name) }

// Published reports whether a file was given for a part of the split.
func (d choicesData) Published(part string) bool {
	return slices.ContainsFunc(d.Files, func(file recipe.File) bool { return string(file.Part) == part })
}

func choicesPage(c *call, _ site.Organiser, p *site.Preparation) error {
	return c.showChoices(p, false)
}

func (c *call) showChoices(p *site.Preparation, resuggested bool) error {
	data := choicesData{Preparation: p, Kinds: recipe.Kinds(), Resuggested: resuggested}
	return c.render("choices", frame{Title: "Describe the task", Tab: "competitions"}, data)
}

// choicesForm splits the rows, unless the target or its kind has changed: the other choices then need another look.
func choicesForm(c *call, o site.Organiser, p *site.Preparation) error {
	p.Choices = c.postedChoices(p.Choices)
	p.Choices.Tags = p.Survey.Column(p.Choices.Target).Tags
	switch {
	case p.Choices.Target != c.PostForm("shown-target"):
		p.Choices = p.Survey.ForTarget(p.Choices, p.Choices.Target)
		return c.showChoices(p, true)
	case p.Choices.Kind != c.PostForm("shown-kind"):
		p.Choices = p.Choices.ForKind(p.Choices.Kind)
		return c.showChoices(p, true)
	}
	err := o.Split(c.ctx, p, p.Choices)
	return c.settle(preparationAddress(p.ID)+"/split", err, func() error { return choicesPage(c, o, p) })
}

// postedChoices reads the form. What a mend has chosen can be undone there, but not chosen.
func (c *call) postedChoices(earlier recipe.Choices) recipe.Choices {
	ticked := func(name string) bool { return c.PostForm(name) != "" }
	percent := func(name string) int {
		value, err := strconv.Atoi(c.PostForm(name))
		if err != nil {
			// The choices refuse this, and say what is allowed.
			return -1
		}
		return value
	}
	ranking := c.PostForm("ranking")
	others := slices.DeleteFunc(
		slices.Clone(c.PostFormArray("metric")),
		func(name string) bool { return name == ranking },
	)
	choices := recipe.Choices{
		Title:        leaderboard.OneLine(c.PostForm("title")),
		Description:  strings.TrimSpace(strings.ReplaceAll(c.PostForm("description"), "\r\n", "\n")),
		FileName:     earlier.FileName,
		Target:       c.PostForm("target"),
		Kind:         c.PostForm("kind"),
		Inputs:       c.PostFormArray("input"),
		Group:        c.PostFormArray("group"),
		Slices:       c.PostFormArray("slice"),
		Metrics:      append([]string{ranking}, others...),
		Tracks:       c.PostForm("tracks"),
		Sentence:     c.PostForm("sentence"),
		Word:         c.PostForm("word"),
		LabelsPublic: ticked("labels-public"),
		Hide:         percent("hide"),
		Public:       percent("public"),
		Dev:          percent("dev"),
		Pool:         ticked("pool"),
		AllowLeaks:   earlier.AllowLeaks && ticked("allow-leaks"),
	}
	if ticked("like") {
		choices.Like = earlier.Like
	}
	return choices
}

func splitPage(c *call, o site.Organiser, p *site.Preparation) error {
	if p.Outcome == nil {
		return choicesPage(c, o, p)
	}
	data := struct {
		*site.Preparation
		// Values fill the form, and Effect says what is lost with a competition that is replaced.
		Values map[string]string
		Effect preview.Effect
	}{Preparation: p, Values: map[string]string{"slug": p.Choices.Slug()}}
	if old := p.Competition; old != nil {
		view, err := o.Competition(c.ctx, old.Slug)
		if err != nil {
			return err
		}
		holdings, err := o.Holdings(c.ctx, view)
		if err != nil {
			return err
		}
		data.Effect.AddReplacement(old, holdings)
		data.Values = map[string]string{
			"slug":     old.Slug,
			"replaces": old.ID,
			"feedback": string(old.Feedback),
			"closes":   amend.Values(*old)[leaderboard.PhaseSetting(harness.Test, leaderboard.SetCloses)],
		}
		if old.Event.Slug != leaderboard.Slug(old.Slug) {
			data.Values["event"] = old.Event.Name
		}
	}
	return c.render("split", frame{Title: "Check the split", Tab: "competitions"}, data)
}

func mendForm(c *call, o site.Organiser, p *site.Preparation) error {
	// With no such mend, the page is an old one, and the latest split is shown.
	var err error
	if mend := p.Outcome.Mend(c.PostForm("mend")); mend != nil {
		err = o.Split(c.ctx, p, mend.Choices)
	}
	return c.settle(preparationAddress(p.ID)+"/split", err, func() error { return splitPage(c, o, p) })
}

func draftForm(c *call, o site.Organiser, p *site.Preparation) error {
	page := func() error { return splitPage(c, o, p) }
	if p.Competition != nil && p.Competition.ID != c.PostForm("replaces") {
		return c.settle("", leaderboard.Refuse(leaderboard.Conflict,
			"these files have made %s meanwhile, so nothing was done", p.Competition.Slug), page)
	}
	if err := c.checkNewDeadline(); err != nil {
		return c.settle("", err, page)
	}
	slug, unposted, err := o.HostPrepared(c.ctx, p, c.PostForm("split"), c.postedHosting(), c.Baselines)
	done := "drafted"
	if unposted > 0 {
		done = "unposted"
	}
	return c.settle("/competitions/"+slug+"?done="+done, err, page)
}

func discardForm(c *call, o site.Organiser) (string, error) {
	return "/admin?done=discarded", o.DiscardPreparation(c.ctx, c.Param("id"))
}

func preparedTaskFile(c *call, _ site.Organiser, p *site.Preparation) error {
	var file bytes.Buffer
	if err := p.Choices.Task().Write(&file); err != nil {
		return err
	}
	c.attach("task.toml", anyBytes)
	c.send(anyBytes, file.Bytes())
	return nil
}

func preparedBundleFile(c *call, o site.Organiser, p *site.Preparation) error {
	archive, err := o.PreparedBundle(c.ctx, p, c.Query("split"))
	if err != nil {
		return err
	}
	c.sendBundle(p.Choices.TaskName(), archive)
	return nil
}

func (c *call) sendBundle(slug string, archive []byte) {
	c.attach(slug+"-bundle.zip", anyBytes)
	c.send(anyBytes, archive)
}
