package leaderboard

import (
	"strings"
	"time"
)

// Hiding says what the boards keep from everyone but organisers until the reveal.
type Hiding string

// What a board can hide. The zero Hiding hides nothing.
const (
	// HideNames shows every score, and the name of the reader's own team alone.
	HideNames Hiding = "names"
	// HideScores shows no board. A team sees its own scores in the list of its submissions.
	HideScores Hiding = "scores"
)

// The settings that say who takes part, and what they see of each other.
const (
	SetInviteOnly Setting = "invite-only"
	SetTerms      Setting = "rules"
	SetHide       Setting = "hide"
)

// AccessSettings returns the names of those settings.
func AccessSettings() []Setting { return []Setting{SetInviteOnly, SetTerms, SetHide} }

// Access is the settings that say who takes part, and what they see of each other.
type Access struct {
	// InviteOnly keeps the competition from all but organisers and its guests.
	InviteOnly bool `json:"invite_only,omitempty"`
	// Terms are the organiser's own rules, in Markdown. Each participant accepts them before downloading or submitting.
	Terms string `json:"rules,omitempty"`
	Hide  Hiding `json:"hide,omitempty"`
}

// TermsVersion names the text of the terms, so that nobody is held to words that they have not seen.
func (a Access) TermsVersion() string {
	if a.Terms == "" {
		return ""
	}
	return HashSecret(strings.Join(strings.Fields(a.Terms), " "))[:16]
}

// accessRules returns the settings as sentences.
func (a Access) accessRules() (rules []string) {
	if a.InviteOnly {
		rules = append(rules, "Only invited accounts can see the competition and take part.")
	}
	if a.Terms != "" {
		rules = append(rules, "Each participant accepts the organisers' rules before downloading or submitting.")
	}
	if a.Hide != "" {
		rules = append(rules, a.Hide.Sentence())
	}
	return rules
}

// Sentence says what is hidden.
func (h Hiding) Sentence() string {
	if h == HideNames {
		return "Until the reveal, the boards hide the names, methods and submission times of other teams."
	}
	return "Until the reveal, the boards are hidden, and each team sees only its own scores."
}

// Consent is where a user stands with a competition's terms.
type Consent struct {
	// Terms and Version are empty if there is nothing to accept.
	Terms   string `json:"rules"`
	Version string `json:"version"`
	// AcceptedAt is zero unless the user has accepted this version.
	AcceptedAt time.Time `json:"accepted_at,omitzero"`
	// Needed says that downloads and uploads are refused until the user accepts.
	Needed bool `json:"needed"`
}

// Attendee is an account that a competition has invited, or that has accepted its terms.
type Attendee struct {
	Name    string `json:"name"`
	Invited bool   `json:"invited"`
	// AcceptedAt is zero unless the account has accepted the terms as they stand.
	AcceptedAt time.Time `json:"accepted_at,omitzero"`
}
