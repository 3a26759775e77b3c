package site

import (
	"context"
	"slices"
	"time"

	"heldout/leaderboard"
	"heldout/leaderboard/store"
)

// withRun adds to a receipt what its team may know of the submission's way through the queue.
func (s *Site) withRun(
	ctx context.Context, c *leaderboard.Competition, sub leaderboard.Submission, receipt leaderboard.Receipt,
) (leaderboard.Receipt, error) {
	if !c.Queued {
		return receipt, nil
	}
	run, err := s.store.Run(ctx, sub.UploadID())
	if err != nil || run == nil {
		return receipt, err
	}
	if sub.State == leaderboard.StateQueued {
		queue, err := s.store.Queue(ctx)
		if err != nil {
			return receipt, err
		}
		// It may have started since its state was read.
		run.Place = max(1, queue.PlaceOf(sub.UploadID()))
	}
	return c.WithRun(receipt, *run), nil
}

// Cancel stops a submission that is under way, in all the tracks of its upload.
func (m Member) Cancel(ctx context.Context, slug, id string) error {
	return m.change(ctx, slug, func(tx *store.Tx, h *hosted) (string, error) {
		sub, err := m.own(ctx, tx.Reader, h.Competition, id)
		if err != nil {
			return "", err
		}
		if err := h.CanCancel(sub.Entry, m.Now()); err != nil {
			return "", err
		}
		r, err := loadRun(ctx, tx, h.Competition, sub.UploadID())
		if err != nil {
			return "", err
		}
		return "cancelled " + id, r.fail(ctx, leaderboard.Cancelled)
	})
}

// Rerun queues a failed submission again. It keeps the time of its admission, and any refund is taken back.
func (o Organiser) Rerun(ctx context.Context, slug, id string) error {
	return o.change(ctx, slug, func(tx *store.Tx, h *hosted) (string, error) {
		r, err := loadRun(ctx, tx, h.Competition, id)
		if err != nil {
			return "", err
		}
		if err := h.CanRerun(r.subs[0].Entry, r.Run, o.Now()); err != nil {
			return "", err
		}
		for _, sub := range r.subs {
			if !r.Refunded || sub.Trial() {
				break
			}
			if err := tx.Charge(ctx, h.Competition, sub.Entry); err != nil {
				return "", err
			}
		}
		if err := tx.DropPredictions(ctx, id); err != nil {
			return "", err
		}
		r.Queued = &leaderboard.Queued{ID: r.ID, Owner: r.Owner}
		return "queued " + id + " again", r.yield(ctx, leaderboard.StateQueued)
	})
}

// listedFailures is how many failures an organiser is shown.
const listedFailures = 100

// Queue returns a competition's uploads that are under way or have failed, and the site's workers that run entries.
func (o Organiser) Queue(ctx context.Context, view View) (status leaderboard.QueueStatus, err error) {
	queue, err := o.site.store.Queue(ctx)
	if err != nil {
		return status, err
	}
	status.UnderWay = slices.DeleteFunc(queue.InTurn(), func(q leaderboard.Queued) bool {
		return q.Competition != view.Slug
	})
	if status.Failed, err = o.site.store.Failures(ctx, view.Competition, listedFailures); err != nil {
		return status, err
	}
	workers, err := o.site.store.Workers(ctx)
	status.Workers = []leaderboard.Worker{}
	for _, worker := range workers {
		if slots := worker.Slots[entryJob{}.Kind()]; slots > 0 {
			seen := worker.Seen.Truncate(time.Second)
			status.Workers = append(status.Workers, leaderboard.Worker{ID: worker.ID, Slots: slots, Seen: seen})
		}
	}
	return status, err
}

// Rerunnable says, by id, which of some failed uploads Rerun would queue again.
func (o Organiser) Rerunnable(ctx context.Context, view View, failed []leaderboard.Queued) (map[string]bool, error) {
	rerunnable := map[string]bool{}
	for _, queued := range failed {
		sub, err := o.submission(ctx, view, queued.ID)
		if err != nil {
			return nil, err
		}
		rerunnable[queued.ID] = view.CanRerun(sub.Entry, queued.Run, o.Now()) == nil
	}
	return rerunnable, nil
}

// Queued returns one upload that went through the queue, with its logs.
func (o Organiser) Queued(ctx context.Context, view View, id string) (*leaderboard.Queued, error) {
	queued, err := o.site.store.Queued(ctx, id)
	if err == nil && (queued == nil || queued.Competition != view.Slug) {
		return nil, notQueued(view.Slug, id)
	}
	return queued, err
}

func notQueued(slug, id string) error {
	return leaderboard.Refuse(leaderboard.NotFound, "the queue of %s has had no submission %q", slug, id)
}
