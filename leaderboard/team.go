package leaderboard

import (
	"slices"
	"time"
)

// Team is some users who share entries and quotas in every competition of an event.
type Team struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Members is empty once the team has merged into another.
	Members      []string `json:"members"`
	Disqualified bool     `json:"disqualified"`
}

// Membership is where a user stands in an event.
type Membership struct {
	// Team is nil until the user creates one, joins one or submits.
	Team *Team `json:"team"`
	// Invited are the users whom the team has invited.
	Invited []string `json:"invited"`
	// Invitations are the teams that have invited the user.
	Invitations []string `json:"invitations"`
	// Mergers say what each invitation, from the team or to the user, would do if it were accepted.
	Mergers  []Merger `json:"mergers"`
	TeamSize int      `json:"team_size"`
	// Bound is why the user cannot leave the team, if they cannot.
	Bound error `json:"-"`
	// Fixed is why no team of the event can change any more, if that is so.
	Fixed error `json:"-"`
}

// Sent returns the Merger of a user whom the team has invited. It is empty for anyone else.
func (m Membership) Sent(user string) Merger {
	return m.merger(func(merger Merger) bool { return NameKey(merger.User) == NameKey(user) })
}

// Received returns the Merger with a team that has invited the user. It is empty for any other team.
func (m Membership) Received(team string) Merger {
	return m.merger(func(merger Merger) bool {
		return NameKey(merger.Team) == NameKey(team) && slices.Contains(m.Invitations, merger.Team)
	})
}

func (m Membership) merger(match func(Merger) bool) Merger {
	if i := slices.IndexFunc(m.Mergers, match); i >= 0 {
		return m.Mergers[i]
	}
	return Merger{}
}

// Standing says whether the team takes part.
func (t Team) Standing() string {
	if t.Disqualified {
		return "disqualified"
	}
	return "approved"
}

// Active refuses a disqualified team.
func (t Team) Active() error {
	if t.Disqualified {
		return Refuse(Forbidden, "the team %q is disqualified; ask the organiser", t.Name)
	}
	return nil
}

// HasRoom says whether a team can take one more member.
func (t Team) HasRoom(event Event) error {
	if len(t.Members) >= event.TeamSize {
		return Refuse(Conflict, "the team %q is full: the limit is %d", t.Name, event.TeamSize)
	}
	return t.Active()
}

// Record is the competitions of an event, and which of them a team has entered.
type Record struct {
	Competitions []Competition
	// Entered holds competitions' ids.
	Entered []string
}

func (r Record) enteredAny(match func(Competition) bool) bool {
	return slices.ContainsFunc(
		r.Competitions, func(c Competition) bool { return slices.Contains(r.Entered, c.ID) && match(c) },
	)
}

// CheckOpen refuses a change to a team once all the competitions have closed.
func (r Record) CheckOpen(now time.Time) error {
	if !slices.ContainsFunc(r.Competitions, func(c Competition) bool { return !c.Closed(now) }) {
		return Refuse(Conflict, "teams are fixed, now that the event has closed")
	}
	return nil
}

// CanLeave says whether a member may leave a team. Its entries stay with it, so
// the last member may not: one person could hold many ranks that way.
func CanLeave(team Team, record Record, now time.Time) error {
	switch {
	case len(team.Members) == 1 && len(record.Entered) > 0:
		return Refuse(
			Conflict,
			"you are the only member of %q, and it has entries; "+
				"rename it, or join another team, which takes them along",
			team.Name,
		)
	case record.HasLadder():
		return Refuse(Conflict,
			"nobody can leave %q now that it has entries under the Ladder, since a new team would start a new ladder",
			team.Name)
	}
	return record.CheckOpen(now)
}
