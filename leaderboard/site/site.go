// Package site does what people ask of a leaderboard: it reads the store, asks
// the rules, scores, and writes. Each kind of caller has a type of its own
// (Visitor, Account, Member, Organiser) with only the methods that it may use.
// It leaves HTTP to web.
//
// An upload takes three steps, each in a file of its name. admit charges the
// quota and stores the file, score reads and scores it, and record stores the
// scores, which puts the entry on the boards. Only admit and record write.
//
// A server keeps each competition in memory, as a hosted. Every write raises
// the revision of its event, so a request asks the store for that one number,
// and reads only what has changed since. Servers that share a database need
// nothing else to agree.
package site

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"heldout/leaderboard"
	"heldout/leaderboard/store"
)

// Site is an open database and what has been worked out from it. Any number of
// them may share a database, in one process or many.
type Site struct {
	store *store.Store
	clock func() time.Time

	mu     sync.Mutex
	hosted map[string]*hosted

	// These bound the work in hand, and so its memory.
	hashing, scoring, smallUploads, largeUploads *semaphore.Weighted

	limits limits

	// studies holds a *keptStudy under each id.
	studies sync.Map

	// analysing is the work on large boards that no request waits for.
	analysing sync.WaitGroup
}

// Open opens the site in an SQLite file or at a postgres:// URL. The clock is time.Now outside tests.
func Open(ctx context.Context, database string, clock func() time.Time) (*Site, error) {
	db, err := store.Open(ctx, database)
	if err != nil {
		return nil, err
	}
	cores := int64(runtime.GOMAXPROCS(0))
	return &Site{
		store:        db,
		clock:        clock,
		hosted:       map[string]*hosted{},
		hashing:      semaphore.NewWeighted(min(cores, 4)),
		scoring:      semaphore.NewWeighted(cores),
		smallUploads: semaphore.NewWeighted(8 * cores),
		largeUploads: semaphore.NewWeighted(1),
		limits:       newLimits(),
	}, nil
}

// Missing reports whether a database is a file that does not exist, which Open would make.
func Missing(database string) bool {
	_, err := os.Stat(database)
	return !store.IsURL(database) && errors.Is(err, fs.ErrNotExist)
}

// Close closes the database.
func (s *Site) Close() error {
	s.analysing.Wait()
	return s.store.Close()
}

// Check fails while the database cannot be used.
func (s *Site) Check(ctx context.Context) error { return s.store.Check(ctx) }

// IsStorageFailure reports whether an error comes from the database or the disk, and so may pass.
func IsStorageFailure(err error) bool {
	return errors.As(err, new(*store.Error)) || errors.As(err, new(*fs.PathError))
}

func (s *Site) now() time.Time { return s.clock().UTC().Truncate(leaderboard.Tick) }

// Visitor is anyone at all.
type Visitor struct {
	site *Site
	user leaderboard.User
	// credentialID and basis say how the user was let in, as in a leaderboard.Holder.
	credentialID string
	basis        leaderboard.Basis
}

func (s *Site) visitor(holder leaderboard.Holder) Visitor {
	return Visitor{site: s, user: holder.User, credentialID: holder.CredentialID, basis: holder.Basis}
}

func (v Visitor) holder() leaderboard.Holder {
	return leaderboard.Holder{User: v.user, CredentialID: v.credentialID, Basis: v.basis}
}

// Account is a signed-in user, who may still be waiting for approval.
type Account struct{ Visitor }

// Member is an approved user.
type Member struct{ Account }

// Organiser runs the site.
type Organiser struct{ Visitor }

// Visit returns whoever holds a token or a session's secret. Any other secret gives a stranger.
func (s *Site) Visit(ctx context.Context, purpose leaderboard.Purpose, secret string) (Visitor, error) {
	if secret == "" {
		return Visitor{site: s}, nil
	}
	holder, err := s.store.Holder(ctx, purpose, secret, s.now())
	return s.visitor(holder), err
}

// Console is whoever can open the database, under the name that the log is to give.
func (s *Site) Console(name string) Organiser {
	user := leaderboard.User{Name: name, Organiser: true, Approved: true}
	return Organiser{Visitor{site: s, user: user, basis: leaderboard.ByPassword}}
}

// User returns who the visitor is. A stranger has no name.
func (v Visitor) User() leaderboard.User { return v.user }

// InPerson reports whether the visitor signed in themselves, and not with a token.
func (v Visitor) InPerson() bool { return v.basis.InPerson() }

// Now returns the site's time.
func (v Visitor) Now() time.Time { return v.site.now() }

// Account refuses a stranger.
func (v Visitor) Account() (Account, error) {
	if v.user.ID == "" {
		return Account{}, leaderboard.Refuse(leaderboard.Unauthorised,
			"sign in first, or send an API token as \"Authorization: Bearer TOKEN\"")
	}
	return Account{v}, nil
}

// Member refuses anyone who is not approved.
func (v Visitor) Member() (Member, error) {
	account, err := v.Account()
	if err != nil {
		return Member{}, err
	}
	if err := v.user.CanTakePart(); err != nil {
		return Member{}, err
	}
	return Member{account}, nil
}

// Organiser refuses anyone who is not one.
func (v Visitor) Organiser() (Organiser, error) {
	if _, err := v.Account(); err != nil {
		return Organiser{}, err
	}
	if !v.user.Organiser {
		return Organiser{}, leaderboard.Refuse(leaderboard.Forbidden, "only an organiser can do this")
	}
	return Organiser{v}, nil
}

func (v Visitor) log(ctx context.Context, tx *store.Tx, where, what string) error {
	user, err := tx.Refresh(ctx, v.user)
	if err != nil {
		return err
	}
	return tx.Log(ctx, leaderboard.Action{At: v.Now(), Who: user.Name, Where: where, What: what})
}
