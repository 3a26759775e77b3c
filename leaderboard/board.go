package leaderboard

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"heldout/harness"
	"heldout/harness/score"
	"heldout/harness/stats"
)

// Line is a team's or a baseline's part of a board. It never changes once made, so boards can share it.
type Line struct {
	Team string `json:"team"`
	Result
	Submissions int       `json:"submissions"`
	At          time.Time `json:"submitted_at,omitzero"`
	Method      Method    `json:"method,omitzero"`
	// Tracks holds, on the overall board, the results of which the Result is the mean.
	Tracks []TrackResult `json:"tracks,omitempty"`

	TeamID  string   `json:"-"`
	Members []string `json:"-"`
	// Latest is the time of the team's last submission that counts.
	Latest time.Time `json:"-"`
	// Entry is the submission that gave the Result.
	Entry Entry `json:"-"`
	// Scored is the Entry's score by every metric. It is empty under the Ladder.
	Scored score.Score `json:"-"`
	// Records is how the team's public score rose. It is empty on the private board.
	Records []Entry `json:"-"`

	rows, groups int
	jackknife    bool
}

// Scored is an entry with its score on one split.
type Scored struct {
	Entry Entry
	Score score.Score
}

// Line makes a team's line from its entries in a phase and the scores of those
// that contend: its last record, or its finalists.
func (s *Settings) Line(team Team, entries []Entry, split harness.Part, contenders []Scored) *Line {
	best := s.best(contenders)
	counted := s.counted(entries)
	line := &Line{
		Team: team.Name, TeamID: team.ID, Members: team.Members, Result: s.result(best.Score, split),
		Submissions: len(counted), At: best.Entry.At.UTC(), Latest: counted[len(counted)-1].At.UTC(), Entry: best.Entry,
		Method: best.Entry.Method,
		rows:   best.Score.Rows, groups: best.Score.Groups, jackknife: best.Score.Metrics[s.Metrics[0]].Jackknife,
	}
	if !s.laddered(split) {
		line.Scored = best.Score
	}
	if split == harness.Public {
		line.Records = s.Records(entries)
	}
	return line
}

func (s *Settings) best(contenders []Scored) Scored {
	return slices.MinFunc(contenders, func(a, b Scored) int {
		return cmp.Or(
			stats.Order(a.Score.Metrics[s.Metrics[0]].Value, b.Score.Metrics[s.Metrics[0]].Value, s.LowerIsBetter),
			earlier(a.Entry, b.Entry),
		)
	})
}

// ByRank orders lines: the better score, then the earlier entry. An undefined score comes last.
func (s *Settings) ByRank(a, b *Line) int {
	if order := stats.Order(float64(a.Score), float64(b.Score), s.LowerIsBetter); order != 0 {
		return order
	}
	return earlier(a.Entry, b.Entry)
}

// Place is a Line where it stands. A baseline has no rank and no tier.
type Place struct {
	Rank Ordinal `json:"rank"`
	*Line
	Tier      Ordinal `json:"tier"`
	BestRank  Ordinal `json:"best_rank"`
	WorstRank Ordinal `json:"worst_rank"`
	// PublicRank is where the team stood on the public board. Only the private board gives it.
	PublicRank Ordinal `json:"public_rank,omitempty"`
}

// Move returns how many places the team rose from the public board to the private one.
func (p Place) Move() int {
	if p.PublicRank == 0 {
		return 0
	}
	return int(p.PublicRank - p.Rank)
}

// Heading is what a board says about itself.
type Heading struct {
	Competition string       `json:"competition"`
	Phase       harness.Part `json:"phase"`
	Split       harness.Part `json:"split"`
	// Track names the board's one track. On the overall board it is empty, and MeanOver counts the tracks.
	Track         string `json:"track,omitempty"`
	MeanOver      int    `json:"mean_over,omitempty"`
	Metric        string `json:"metric"`
	LowerIsBetter bool   `json:"lower_is_better"`
	Rows          int    `json:"rows"`
	Groups        int    `json:"groups"`
	// Jackknife says that the intervals and tests come from one, and not from the bootstrap.
	Jackknife bool `json:"jackknife,omitempty"`
	Teams     int  `json:"teams"`
	// Entered counts the teams with an entry, on a public board that has no rows to rank them by.
	Entered   int    `json:"entered,omitempty"`
	Signature string `json:"signature,omitempty"`
	// Digits is how many decimal places the intervals support, or a few more that tell the scores apart.
	Digits int `json:"digits"`
	// Provisional says that tiers, rank ranges and the ANOVA are left out, as they are still being worked out.
	Provisional bool `json:"provisional"`
	// Hidden says what the board keeps from its reader.
	Hidden Hiding `json:"hidden,omitempty"`
}

// Board is one ranking. Those who are given one share it, and must not change it.
type Board struct {
	Heading
	Entries   []Place  `json:"entries"`
	Baselines []Place  `json:"baselines"`
	Cautions  []string `json:"cautions"`
	Anova     *Anova   `json:"anova"`
	// Progress is each entry that took the lead, in turn.
	Progress []Lead `json:"progress"`
	// Verdict is the sentence above a page's table, which is of the whole board.
	Verdict string `json:"-"`
}

// PageSize is how many teams a page of a board holds.
const PageSize = 50

// Resampling names what is behind the board's intervals and tests.
func (h Heading) Resampling() string {
	if h.Jackknife {
		return score.Jackknife(h.Rows, h.Groups)
	}
	return score.Bootstrap(h.Rows, h.Groups)
}

// Pages returns how many pages some rows fill: at least one.
func Pages(rows int) int { return max(1, (rows+PageSize-1)/PageSize) }

// PageOf returns one page of rows, counted from 1. Page 0 is all of them.
func PageOf[T any](rows []T, page int) []T {
	if page == 0 {
		return rows
	}
	start := min(min(page-1, len(rows))*PageSize, len(rows))
	return rows[start:min(start+PageSize, len(rows))]
}

// Page returns the board with only one page of its entries.
func (b Board) Page(page int) Board {
	b.Entries = PageOf(b.Entries, page)
	return b
}

// BaselinesOn returns the baselines that stand on a page: each goes with the last team that is at least as good.
func (b Board) BaselinesOn(page int) []Place {
	return slices.DeleteFunc(slices.Clone(b.Baselines), func(baseline Place) bool {
		above := sort.Search(len(b.Entries), func(i int) bool {
			return stats.Order(float64(b.Entries[i].Score), float64(baseline.Score), b.LowerIsBetter) > 0
		})
		return Pages(above) != page
	})
}

// Equal reports whether two boards say the same. It is quick, since equal lines are shared.
func (b Board) Equal(other Board) bool {
	return b.Heading == other.Heading && b.Verdict == other.Verdict &&
		slices.Equal(b.Entries, other.Entries) &&
		slices.Equal(b.Baselines, other.Baselines) &&
		slices.Equal(b.Cautions, other.Cautions) &&
		slices.Equal(b.Progress, other.Progress) &&
		(b.Anova == other.Anova || b.Anova != nil && other.Anova != nil && *b.Anova == *other.Anova)
}

// Merged returns the entries with each baseline below the teams that are at least as good.
func (b Board) Merged() []Place {
	merged := slices.Concat(b.Entries, b.Baselines)
	slices.SortStableFunc(
		merged, func(x, y Place) int { return stats.Order(float64(x.Score), float64(y.Score), b.LowerIsBetter) },
	)
	return merged
}

// ShowMoves gives each team its rank on the public board.
func (b *Board) ShowMoves(public Board) {
	ranks := make(map[string]Ordinal, len(public.Entries))
	for _, place := range public.Entries {
		ranks[place.TeamID] = place.Rank
	}
	for i, place := range b.Entries {
		b.Entries[i].PublicRank = ranks[place.TeamID]
	}
}

// PlaceOf returns the place of a user's team, or nil.
func (b Board) PlaceOf(user string) *Place {
	for i := range b.Entries {
		if place := &b.Entries[i]; slices.Contains(place.Members, user) {
			return place
		}
	}
	return nil
}

// Tiered reports whether the board has tiers.
func (b Board) Tiered() bool { return len(b.Entries) > 0 && b.Entries[0].Tier > 0 }
