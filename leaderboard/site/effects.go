package site

import (
	"context"

	"heldout/harness"
	"heldout/harness/bundle"
	"heldout/leaderboard"
	"heldout/leaderboard/amend"
	"heldout/leaderboard/preview"
)

// HostEffect says what Host would do for good. Host may still refuse, for what is hosted already.
func (o Organiser) HostEffect(ctx context.Context, bundle *bundle.Bundle, hosting Hosting) (*preview.Effect, error) {
	c, err := o.newCompetition(bundle, hosting)
	if err != nil {
		return nil, leaderboard.Refuse(leaderboard.Invalid, "%v", err)
	}
	old, err := toReplace(ctx, o.site.store.Reader, hosting)
	if err != nil {
		return nil, err
	}
	c.Access = old.access()
	now := o.Now()
	next, _, err := amend.Apply(c, byPhase(hosting.Settings, c.Phases), now)
	if err != nil {
		return nil, err
	}
	effect := preview.Both(preview.Host(&next, now), preview.PastDeadline(&c.Settings, &next.Settings, now))
	if old != nil {
		effect.AddReplacement(old.Competition, old.Holdings)
	}
	return effect, nil
}

// RevealEffect says what Reveal would do, or why it would be refused. It is nil after the reveal.
func (o Organiser) RevealEffect(ctx context.Context, view View) (*preview.Effect, error) {
	if view.RevealDue(o.Now()) {
		return nil, nil
	}
	next, err := view.Reveal(o.Now())
	if err != nil {
		return nil, err
	}
	return o.revealEffect(ctx, view, next)
}

// AmendEffect says what Amend would do for good, or why it would be refused. It is nil if all can be undone,
// and no deadline moves into the past.
func (o Organiser) AmendEffect(
	ctx context.Context, view View, changes leaderboard.Changes,
) (*preview.Effect, error) {
	now := o.Now()
	next, _, err := amend.Apply(*view.Competition, changes, now)
	if err != nil {
		return nil, err
	}
	passed := preview.PastDeadline(&view.Settings, &next.Settings, now)
	if view.Reveals(&next.Settings, now) {
		effect, err := o.revealEffect(ctx, view, next)
		return preview.Both(effect, passed), err
	}
	effect := preview.Opening(&view.Settings, &next.Settings, now).WithAccess(&view.Settings, &next.Settings, now)
	return preview.Both(effect, passed), nil
}

// revealEffect ranks under the next settings, which may have another deadline or number of picks.
func (o Organiser) revealEffect(
	ctx context.Context, view View, next leaderboard.Competition,
) (*preview.Effect, error) {
	private, err := view.supposing(&next, view.hosted.data).Board(ctx, "", harness.Private)
	if err != nil {
		return nil, err
	}
	return preview.Reveal(&next.Settings, private), nil
}

// supposing returns the view that a competition would have with other settings or labels. No other request shares it.
func (w View) supposing(c *leaderboard.Competition, labels *lazy[*taskData]) View {
	w.Competition = c
	w.hosted = &hosted{Competition: c, data: labels, ledger: new(ledger), sliced: new(sliceCache)}
	return w
}
