package leaderboard

import (
	"fmt"
	"slices"
	"time"
)

// HidesFrom returns what the boards keep from a user now, which may be nothing.
func (s *Settings) HidesFrom(user User, now time.Time) Hiding {
	if user.Organiser || s.Revealed(now) {
		return ""
	}
	return s.Hide
}

// Hiding returns the board as a user may see it. What is hidden is not in the
// result at all, so no page, table or reply that is made from it can tell.
func (b Board) Hiding(hide Hiding, user User) Board {
	switch hide {
	case HideNames:
		b = b.withoutNames(user)
	case HideScores:
		heading := Heading{
			Competition: b.Competition, Phase: b.Phase, Split: b.Split, Track: b.Track,
			Metric: b.Metric, LowerIsBetter: b.LowerIsBetter,
		}
		b = Board{Heading: heading, Entries: []Place{}, Baselines: []Place{}, Progress: []Lead{}}
	default:
		return b
	}
	b.Hidden = hide
	b.Cautions = append([]string{hide.Sentence()}, b.Cautions...)
	return b
}

// withoutNames calls each other team by its rank. A lasting alias would give a team
// away on this board once another board of the event showed its name.
func (b Board) withoutNames(user User) Board {
	b.Entries = slices.Clone(b.Entries)
	for i, place := range b.Entries {
		if !slices.Contains(place.Members, user.Name) {
			b.Entries[i].Line = place.nameless(fmt.Sprintf("Team ranked %d", place.Rank))
		}
	}
	// It would say when each leader submitted.
	b.Progress = []Lead{}
	return b
}

// nameless copies the line without anything that says whose it is, such as its times. The team's id is that of the
// whole event, so the entry's stands in for it. That holds a time, and must not be shown.
func (l Line) nameless(alias string) *Line {
	l.Team = alias
	l.TeamID = l.Entry.ID
	l.Members = nil
	l.Method = Method{}
	l.Records = nil
	l.At = time.Time{}
	l.Latest = time.Time{}
	l.Entry.At = time.Time{}
	l.Entry.TeamID = l.Entry.ID
	l.Entry.Method = Method{}
	return &l
}
