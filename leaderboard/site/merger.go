package site

import (
	"context"
	"fmt"

	"heldout/leaderboard"
	"heldout/leaderboard/store"
)

// Membership returns the member's team and invitations in a competition's event, with what each would do.
func (m Member) Membership(ctx context.Context, view View) (leaderboard.Membership, error) {
	db := m.site.store.Reader
	membership, err := db.Membership(ctx, view.Event, m.user)
	if err != nil {
		return membership, err
	}
	record, err := recordOf(ctx, db, view.Event, membership.Team)
	if err != nil {
		return membership, err
	}
	membership.Fixed = record.CheckOpen(m.Now())
	if membership.Team != nil {
		membership.Bound = leaderboard.CanLeave(*membership.Team, record, m.Now())
	}
	membership.Mergers = []leaderboard.Merger{}
	foresee := func(user leaderboard.User, team leaderboard.Team) error {
		joining, err := m.joining(ctx, db, view.Event, user, team)
		if err == nil {
			membership.Mergers = append(membership.Mergers, joining.Merger(m.Now()))
		}
		return err
	}
	for _, name := range membership.Invited {
		user, _, err := db.UserNamed(ctx, name)
		if err != nil {
			return membership, err
		}
		if err := foresee(user, *membership.Team); err != nil {
			return membership, err
		}
	}
	for _, name := range membership.Invitations {
		team, err := teamNamed(ctx, db, view.Event, name)
		if err != nil {
			return membership, err
		}
		if err := foresee(m.user, team); err != nil {
			return membership, err
		}
	}
	return membership, nil
}

// JoinTeam accepts a team's invitation. A team of one merges into it, entries and all.
func (m Member) JoinTeam(ctx context.Context, slug, teamName string) error {
	return m.change(ctx, slug, func(tx *store.Tx, h *hosted) (string, error) {
		team, err := teamNamed(ctx, tx.Reader, h.Event, teamName)
		if err != nil {
			return "", err
		}
		if err := endInvitation(ctx, tx, team, m.user); err != nil {
			return "", err
		}
		joining, err := m.joining(ctx, tx.Reader, h.Event, m.user, team)
		if err != nil {
			return "", err
		}
		if err := joining.Check(m.Now()); err != nil {
			return "", err
		}
		what := fmt.Sprintf("joined %q", team.Name)
		if own := joining.Own; own != nil {
			if err := tx.Merge(ctx, h.Event, *own, team, m.user); err != nil {
				return "", err
			}
			what += fmt.Sprintf(", merging %q into it", own.Name)
		}
		return what, tx.Join(ctx, h.Event, team, m.user)
	})
}

// joining reads what a user would bring to a team.
func (m Member) joining(
	ctx context.Context, db store.Reader, event leaderboard.Event, user leaderboard.User, team leaderboard.Team,
) (j leaderboard.Joining, err error) {
	j = leaderboard.Joining{User: user, Team: team, Event: event}
	if j.Own, err = db.TeamOf(ctx, event, user); err != nil {
		return j, err
	}
	if j.Record, err = recordOf(ctx, db, event, j.Own); err != nil {
		return j, err
	}
	// Between teams, a user carries their own charges.
	payer := user.ID
	if j.Own != nil {
		payer = j.Own.ID
	}
	for _, c := range j.Record.Competitions {
		stake, err := db.Stake(ctx, c, payer, team, m.Now())
		if err != nil {
			return j, err
		}
		j.Stakes = append(j.Stakes, stake)
	}
	return j, nil
}
