package web

import (
	"net/http"

	"heldout/leaderboard"
	"heldout/leaderboard/site"
)

func apiCancel(c *call, member site.Member) error {
	if err := member.Cancel(c.ctx, c.Param("slug"), c.Param("id")); err != nil {
		return err
	}
	return apiSubmission(c, member)
}

func apiQueue(c *call, o site.Organiser) error {
	view, err := c.view()
	if err != nil {
		return err
	}
	status, err := o.Queue(c.ctx, view)
	return c.reply(http.StatusOK, status, err)
}

func apiRerun(c *call, o site.Organiser) error {
	if err := o.Rerun(c.ctx, c.Param("slug"), c.Param("id")); err != nil {
		return err
	}
	return apiQueue(c, o)
}

func queuePage(c *call, o site.Organiser) error {
	view, err := c.view()
	if err != nil {
		return err
	}
	status, err := o.Queue(c.ctx, view)
	if err != nil {
		return err
	}
	rerunnable, err := o.Rerunnable(c.ctx, view, status.Failed)
	if err != nil {
		return err
	}
	return c.render("queue", c.within(view, "queue", "Queue"), struct {
		leaderboard.QueueStatus
		Rerunnable map[string]bool
	}{status, rerunnable})
}

func rerunForm(c *call, o site.Organiser) (string, error) {
	return manageAddress(c.Param("slug")) + "/queue?done=saved", o.Rerun(c.ctx, c.Param("slug"), c.Param("id"))
}
