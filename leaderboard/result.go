package leaderboard

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"heldout/harness"
	"heldout/harness/score"
	"heldout/harness/stats"
)

// Ordinal counts from 1. Its JSON is null where there is none, which is 0.
type Ordinal int

// MarshalJSON implements json.Marshaler.
func (o Ordinal) MarshalJSON() ([]byte, error) {
	if o == 0 {
		return []byte("null"), nil
	}
	return strconv.AppendInt(nil, int64(o), 10), nil
}

// Result is a score by the ranking metric, with its 95% interval.
type Result struct {
	Score stats.Figure `json:"score"`
	Low   stats.Figure `json:"low"`
	High  stats.Figure `json:"high"`
	// Reason says why a number is missing.
	Reason string `json:"reason,omitempty"`
}

// Withheld returns a result without numbers.
func Withheld(reason string) Result {
	nan := stats.Unknown()
	return Result{nan, nan, nan, reason}
}

// result is all that is told of a score. Under the Ladder an interval would tell more than the Ladder allows.
func (s *Settings) result(score score.Score, split harness.Part) Result {
	estimate := score.Metrics[s.Metrics[0]]
	if s.laddered(split) {
		result := Withheld("")
		result.Score = stats.Figure(estimate.Value)
		return result
	}
	return Result{
		stats.Figure(estimate.Value),
		stats.Figure(estimate.Low),
		stats.Figure(estimate.High),
		estimate.Reason,
	}
}

func (s *Settings) laddered(split harness.Part) bool {
	return s.Feedback == Ladder && split == harness.Public
}

// Receipt is what a team is told of its submission. The Result is the public one.
type Receipt struct {
	ID    string       `json:"id"`
	Team  string       `json:"team"`
	User  string       `json:"user"`
	Phase harness.Part `json:"phase"`
	Track string       `json:"track,omitempty"`
	At    time.Time    `json:"submitted_at"`
	File  string       `json:"file"`
	// FileOf is as in a Submission.
	FileOf    string `json:"-"`
	Message   string `json:"message"`
	Late      bool   `json:"late"`
	Withdrawn bool   `json:"withdrawn"`
	Picked    bool   `json:"picked"`
	State     State  `json:"state"`
	Method    Method `json:"method,omitzero"`
	// Removal is as in a Submission.
	Removal string `json:"removal,omitempty"`
	// Run is there for a submission that went through the queue.
	Run *Run `json:"run,omitempty"`
	// Unranked marks an organiser's trial.
	Unranked bool   `json:"unranked,omitempty"`
	Metric   string `json:"metric"`
	Result
	Metrics   map[string]score.Estimate `json:"metrics,omitempty"`
	Signature string                    `json:"signature,omitempty"`
	// Private is there after the reveal.
	Private *Result `json:"private,omitempty"`
	// Notes are what the file's owner should know although it was accepted.
	Notes []string `json:"notes,omitempty"`
}

// Receipt tells a team what it may know. Only a Key gets a private score; without one it is nil.
func (s *Settings) Receipt(sub Submission, public score.Score, private *score.Score) Receipt {
	receipt := Receipt{
		ID:      sub.ID,
		Team:    sub.Team,
		User:    sub.User,
		Phase:   sub.Phase,
		Track:   sub.Track,
		At:      sub.At.UTC(),
		File:    sub.File,
		FileOf:  sub.FileOf,
		Message: sub.Message,
		Late: s.Late(
			sub.Entry,
		),
		Withdrawn: sub.Withdrawn,
		Picked:    sub.Picked,
		State:     cmp.Or(sub.State, StateScored),
		Unranked:  sub.Trial(),
		Method:    sub.Method,
		Removal:   sub.Removal,
		Metric:    s.Metrics[0],
	}
	if sub.Notes != "" {
		receipt.Notes = strings.Split(sub.Notes, "\n")
	}
	switch {
	case sub.Unreadable:
		receipt.Result = Withheld("the file can no longer be read, so the organiser scored the others again without it")
	case public.Rows == 0:
		receipt.Result = Withheld("this phase has no public rows")
	case !sub.Shown:
		receipt.Result = Withheld(
			"it did not beat the team's best by more than one standard error, so the Ladder withholds its score",
		)
	case s.Feedback == Ladder:
		receipt.Result = s.result(public, harness.Public)
	default:
		receipt.Result = s.result(public, harness.Public)
		receipt.Metrics = public.Metrics
		receipt.Signature = public.Signature
	}
	if private != nil {
		receipt.Private = new(s.result(*private, harness.Private))
	}
	return receipt
}

// Submitted is the answer to an upload.
type Submitted struct {
	Receipt
	// Quota is zero for a baseline.
	Quota Quota `json:"quota,omitzero"`
	// Tracks holds the submission that the file made in each track that it covers. The first is repeated above.
	Tracks []Submitted `json:"tracks,omitempty"`
}

// History is a team's submissions to a competition, the latest first.
type History struct {
	Submissions []Receipt `json:"submissions"`
	// Count and Picks are of all the team's submissions, where Submissions is one page of them.
	Count int      `json:"count"`
	Picks []string `json:"picks"`
	// Quota is the tightest of the TrackQuotas, where there are tracks.
	Quota       Quota   `json:"quota"`
	TrackQuotas []Quota `json:"track_quotas,omitempty"`
	// Pickable and Withdrawable say, by id, what a page may offer. Barred is why the team can do nothing.
	Pickable, Withdrawable map[string]bool `json:"-"`
	Barred                 error           `json:"-"`
}

// Spent reports whether the team has no submission left, in any track.
func (h History) Spent() bool {
	hasRoom := func(quota Quota) bool { return quota.Left == nil || *quota.Left > 0 }
	return !hasRoom(h.Quota) && !slices.ContainsFunc(h.TrackQuotas, hasRoom)
}

// Statuses lists what is special about a submission.
func (r Receipt) Statuses() []string {
	var statuses []string
	special := map[string]bool{
		"final pick": r.Picked, "late": r.Late, "unranked": r.Unranked,
		"withdrawn": r.Withdrawn && r.Removal == "", "removed": r.Removal != "",
	}
	for status, set := range special {
		if set {
			statuses = append(statuses, status)
		}
	}
	if r.State.Unscored() {
		statuses = append(statuses, string(r.State))
	}
	slices.Sort(statuses)
	return statuses
}

// Estimate returns the result in the form that tables and charts take.
func (r Result) Estimate() score.Estimate {
	return score.Estimate{Value: float64(r.Score), Low: float64(r.Low), High: float64(r.High)}
}
