package site

import (
	"context"
	"slices"

	"heldout/leaderboard"
	"heldout/leaderboard/store"
)

// FoundingSecret returns the secret of a one-time link that makes the first organiser. It is empty if the site has
// an organiser or a competition. Each server makes its own, and all end when one is used.
func (s *Site) FoundingSecret(ctx context.Context) (string, error) {
	if founded, err := s.store.HasOrganiser(ctx); founded || err != nil {
		return "", err
	}
	if hosted, err := s.store.Competitions(ctx, ""); len(hosted) > 0 || err != nil {
		return "", err
	}
	secret := leaderboard.NewSecret()
	return secret, s.store.Write(ctx, func(tx *store.Tx) error {
		return tx.AddFoundingLink(ctx, secret, s.now().Add(leaderboard.Reset.Lifetime()))
	})
}

// CheckFounding refuses a secret that can make no organiser, without using it up.
func (v Visitor) CheckFounding(ctx context.Context, secret string) error {
	return v.checkFounding(ctx, v.site.store.Reader, secret)
}

func (v Visitor) checkFounding(ctx context.Context, db store.Reader, secret string) error {
	founded, err := db.HasOrganiser(ctx)
	if err != nil {
		return err
	}
	if founded {
		return leaderboard.Refuse(leaderboard.NotFound, "this site has its organiser now; sign in, or sign up")
	}
	expires, err := db.FoundingLinkExpires(ctx, secret)
	if err == nil && !expires.After(v.Now()) {
		err = leaderboard.Refuse(leaderboard.NotFound,
			"this link is mistyped or has expired; start the server again for another")
	}
	return err
}

// Found makes the first organiser's account with the secret of a one-time link, and returns a session.
func (v Visitor) Found(ctx context.Context, secret string, login Login) (session leaderboard.Credential, err error) {
	if err := v.CheckFounding(ctx, secret); err != nil {
		return session, err
	}
	v.user = leaderboard.User{ID: store.NewID(), Created: v.Now(), Organiser: true, Approved: true}
	if v.user.Name, err = leaderboard.CleanUserName(login.Name); err != nil {
		return session, err
	}
	hash, err := v.site.hashNew(ctx, login.Password)
	if err != nil {
		return session, err
	}
	err = v.site.store.WriteSite(ctx, func(tx *store.Tx) error {
		if err := v.checkFounding(ctx, tx.Reader, secret); err != nil {
			return err
		}
		_, _, err := tx.UserNamed(ctx, v.user.Name)
		if err == nil {
			return leaderboard.Refuse(leaderboard.Conflict, "the name %q is taken; choose another", v.user.Name)
		}
		if leaderboard.CodeOf(err) != leaderboard.NotFound {
			return err
		}
		if err := tx.SaveUser(ctx, v.user); err != nil {
			return err
		}
		if err := tx.EndFoundingLinks(ctx); err != nil {
			return err
		}
		session, err = v.setPassword(ctx, tx, hash, "became the first organiser", Grant{Purpose: leaderboard.Session})
		return err
	})
	return session, err
}

// Appoint makes an account an organiser's.
func (o Organiser) Appoint(ctx context.Context, name string) error {
	// Whoever stole a token could otherwise keep the site after it is revoked.
	if !o.basis.InPerson() {
		return leaderboard.Refuse(leaderboard.Forbidden,
			"a token cannot appoint an organiser; set a password under your account, and sign in with that")
	}
	return o.withUser(ctx, name, func(tx *store.Tx, user leaderboard.User) error {
		competitions, err := competitionsOf(ctx, tx.Reader, "")
		if err != nil {
			return err
		}
		if err := o.checkNotCompeting(ctx, tx.Reader, user, competitions); err != nil {
			return err
		}
		return o.approve(ctx, tx, user, true)
	})
}

// Appointable says, by name, which of some approved accounts Appoint would make organisers'.
func (o Organiser) Appointable(ctx context.Context, users []leaderboard.User) (map[string]bool, error) {
	db := o.site.store.Reader
	competitions, err := competitionsOf(ctx, db, "")
	if err != nil {
		return nil, err
	}
	appointable := map[string]bool{}
	for _, user := range users {
		if !o.InPerson() || !user.Approved || user.Organiser {
			continue
		}
		err := o.checkNotCompeting(ctx, db, user, competitions)
		if err != nil && leaderboard.CodeOf(err) == "" {
			return nil, err
		}
		appointable[user.Name] = err == nil
	}
	return appointable, nil
}

// checkNotCompeting refuses a user who is in a team in any of the competitions that is still open.
func (o Organiser) checkNotCompeting(
	ctx context.Context, db store.Reader, user leaderboard.User, competitions []leaderboard.Competition,
) error {
	events, err := db.EventsOf(ctx, user)
	if err != nil {
		return err
	}
	for _, c := range competitions {
		if slices.Contains(events, c.Event.ID) && !c.Closed(o.Now()) {
			return leaderboard.Refuse(leaderboard.Conflict,
				"%s is in a team in %s, and an organiser can read its hidden labels; "+
					"they must leave the team first, or use another account", user.Name, c.Slug)
		}
	}
	return nil
}
