package store

import (
	"context"
	"database/sql"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // The driver.

	"heldout/leaderboard/jobs"
)

type sqliteEngine struct {
	path          string
	file          os.FileInfo
	reads, writes *sql.DB
}

// sqliteURI names a file with options. Another process's write is waited for, up to a minute.
func sqliteURI(path string, options ...string) string {
	slashed := "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	query := strings.Join(append(options, "_pragma=busy_timeout(60000)"), "&")
	address := url.URL{Scheme: "file", Path: slashed, RawQuery: query}
	return address.String()
}

func openSQLite(path string) (engine, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// The file holds the hidden labels, so only its owner may read it. An existing
	// one is not opened here: closing it would drop SQLite's locks on it.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		file.Close()
	} else if !os.IsExist(err) {
		return nil, fmt.Errorf("cannot make the database: %w", err)
	}
	e := &sqliteEngine{path: path}
	if e.file, err = os.Stat(path); err != nil {
		return nil, err
	}
	e.writes, err = sql.Open(
		"sqlite",
		sqliteURI(path, "mode=rw", "_txlock=immediate", "_pragma=synchronous(FULL)", "_pragma=foreign_keys(1)",
			"_pragma=cache_size(-8192)", "_pragma=journal_size_limit(67108864)"),
	)
	if err != nil {
		return nil, err
	}
	e.writes.SetMaxOpenConns(1)
	if e.reads, err = sql.Open("sqlite", sqliteURI(path, "mode=rw", "_pragma=query_only(1)")); err != nil {
		return nil, err
	}
	readers := 4 * runtime.GOMAXPROCS(0)
	e.reads.SetMaxOpenConns(readers)
	e.reads.SetMaxIdleConns(readers)
	return e, nil
}

func (e *sqliteEngine) pools() (read, write *sql.DB) { return e.reads, e.writes }

func (e *sqliteEngine) openQueue() (*jobs.Queue, error) { return jobs.OnSQLite(e.writes) }

func (e *sqliteEngine) migrate(ctx context.Context, queue *jobs.Queue) error {
	// SQLite has no lock that outlasts a transaction, so one is held on an empty file beside the database.
	lock, err := sql.Open("sqlite", sqliteURI(e.path+"-lock", "_txlock=immediate"))
	if err != nil {
		return err
	}
	defer lock.Close()
	held, err := lock.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("cannot lock %s: %w", e.path, err)
	}
	defer func() { _ = held.Rollback() }()
	if _, err := e.writes.ExecContext(ctx, `PRAGMA journal_mode = WAL`); err != nil {
		return fmt.Errorf("cannot use %s as the database: %w", e.path, err)
	}
	return migrate(ctx, e.writes, queue, goose.DialectSQLite3, refuseLogUpdates+`
		CREATE TRIGGER actions_remain BEFORE DELETE ON actions BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;`)
}

const refuseLogUpdates = `CREATE TRIGGER actions_stay BEFORE UPDATE ON actions
	BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;`

func (*sqliteEngine) logGuard() (lift, restore string) {
	return `DROP TRIGGER actions_stay`, refuseLogUpdates
}

// present guards against a deleted file, to which SQLite would go on writing without a word.
func (e *sqliteEngine) present() error {
	if file, err := os.Stat(e.path); err != nil || !os.SameFile(file, e.file) {
		return fmt.Errorf("%s was moved, deleted or replaced; put it back, or start the server again", e.path)
	}
	return nil
}

func (e *sqliteEngine) begin(ctx context.Context) (*sql.Tx, error) {
	return e.writes.BeginTx(ctx, nil)
}

func (e *sqliteEngine) snapshot(ctx context.Context) (*sql.Tx, error) {
	return e.reads.BeginTx(ctx, nil)
}
