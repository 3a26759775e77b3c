package preview

import (
	"fmt"
	"time"

	"heldout/harness/phrase"
	"heldout/leaderboard"
)

// Publish says what showing a draft to participants does.
func Publish(c *leaderboard.Competition, now time.Time) *Effect {
	effect := Host(c, now)
	effect.Question = fmt.Sprintf("Publish %s?", c.Slug)
	effect.Action = "Publish"
	return effect
}

// fixedOnceEntered says what can no longer change after a team's first entry.
func fixedOnceEntered(c *leaderboard.Competition) string {
	if c.IsDraft() {
		return "It is a draft, which only organisers see until it is published."
	}
	return fmt.Sprintf("It can be replaced until a team enters. After that it keeps its data, its slug (%s), "+
		"its event (%s) and its feedback (%s).", c.Slug, c.Event.Name, c.Feedback)
}

// AddReplacement says what is lost with the competition that a new one replaces.
func (e *Effect) AddReplacement(old *leaderboard.Competition, holdings leaderboard.Holdings) {
	e.Warnings = append(e.Warnings, fmt.Sprintf(
		"This replaces %s, whose settings, corrections, baselines and trial uploads are deleted.", old.Slug))
	if old.Access != (leaderboard.Access{}) {
		e.Facts = append(e.Facts, "Its invitations, its rules to accept and what its boards hide are kept.")
	}
	if holdings.Downloaded {
		e.Warnings = append(e.Warnings, "Participants have downloaded its data, and will have to download again.")
	}
}

// Delete says what deleting a competition does. It may be the last of its event.
func Delete(c *leaderboard.Competition, holdings leaderboard.Holdings, last, forgetRows bool) *Effect {
	effect := &Effect{Question: fmt.Sprintf("Delete %s?", c.Slug), Action: "Delete", Warnings: []string{
		"Its data, settings, boards and baselines are deleted for good.",
	}}
	effect.Facts = append(effect.Facts, "The log keeps its lines.")
	if holdings.Entries > 0 {
		effect.Warnings = append(effect.Warnings, fmt.Sprintf("So are %s from %s, with their files and scores.",
			phrase.Count(holdings.Entries, "submission"), phrase.Count(holdings.Teams, "team")))
	}
	if last && !c.IsDraft() {
		effect.Facts = append(effect.Facts, "Its teams end, as no other competition shares them.")
	}
	switch {
	case !holdings.HandedOut():
		effect.Facts = append(effect.Facts, "No participant has had its data from this site.")
	case forgetRows:
		effect.Warnings = append(effect.Warnings,
			"Participants have had its data, and nothing will stop a later competition from hiding the same rows.")
	default:
		effect.Facts = append(
			effect.Facts,
			"Participants have had its data. The site keeps the bundle, labels and all, "+
				"so that it can refuse a later competition that hides the rows which they have.",
		)
	}
	return effect
}
