package site_test

import (
	"strings"
	"testing"

	"heldout/harness"
	"heldout/harness/program"
	"heldout/leaderboard"
	"heldout/leaderboard/site"
	"heldout/leaderboard/sitetest"
)

func TestADeletedCompetitionIsGoneFromEveryServerAndFreesItsSlug(t *testing.T) {
	sitetest.EachDatabase(t, func(t *testing.T, database string) {
		w := sitetest.NewWorld(t, database, sitetest.Small, site.Hosting{})
		other := w.On(database)
		ctx := t.Context()
		w.Team("pair", "asha", "bo")
		w.Submit("asha", 30, 70)
		_, err := w.Organiser.Amend(ctx, sitetest.Slug, leaderboard.Changes{leaderboard.SetTitle: "The old one"})
		sitetest.Check(t, err)
		if teams := other.Board(harness.Public).Teams; teams != 1 {
			t.Fatalf("the board has %d teams", teams)
		}

		again := site.Hosting{Slug: sitetest.Slug, Replace: sitetest.Slug}
		_, err = w.Organiser.Host(ctx, w.Bundle.Bundle, again)
		sitetest.Refused(t, err, leaderboard.Conflict, "cannot be replaced")
		view := w.View(w.Organiser.Visitor)
		sitetest.Refused(t, w.Organiser.Delete(ctx, view, site.Deletion{Name: "coin"}), leaderboard.Conflict, "type")
		sitetest.Check(t, w.Organiser.Delete(ctx, view, site.Deletion{Name: sitetest.Slug}))
		_, err = other.Organiser.Competition(ctx, sitetest.Slug)
		sitetest.Refused(t, err, leaderboard.NotFound, "no competition")

		_, err = w.Organiser.Host(ctx, w.Bundle.Bundle, site.Hosting{Slug: sitetest.Slug})
		sitetest.Check(t, err)
		if other.View(other.Organiser.Visitor).Title == "The old one" || other.Board(harness.Public).Teams != 0 {
			t.Error("the other server still shows the deleted competition")
		}
		sitetest.Refused(t, w.Organiser.Delete(ctx, view, site.Deletion{}), leaderboard.Conflict, "replaced meanwhile")
	})
}

func TestDeletingACompetitionEndsItsEntriesInTheQueue(t *testing.T) {
	sitetest.EachDatabase(t, func(t *testing.T, database string) {
		w := codeWorld(t, database, site.Hosting{})
		running := w.SubmitCode("asha", sitetest.OnHidden("sleep 500")+alwaysA)
		w.SubmitCode("bo", "sleep 500")
		w.StartWorker(1)
		w.Until("asha", running.ID, onHiddenRows)
		view := w.View(w.Organiser.Visitor)
		sitetest.Check(t, w.Organiser.Delete(t.Context(), view, site.Deletion{Name: sitetest.Slug}))

		// The worker has one place, so this runs only if both of those have given it up.
		again := site.Hosting{Slug: sitetest.Slug, Code: &program.Sandbox{}}
		_, err := w.Organiser.Host(t.Context(), w.Bundle.Bundle, again)
		sitetest.Check(t, err)
		wantScore(t, w.Ended("chitra", w.SubmitCode("chitra", alwaysA).ID), shareOfA(w))
		if teams := w.Board(harness.Public).Teams; teams != 1 {
			t.Errorf("the board has %d teams", teams)
		}
	})
}

func TestTheRankingMetricChangesAsALoggedRescore(t *testing.T) {
	w := sitetest.NewWorld(t, sitetest.SQLite(t), sitetest.Small, site.Hosting{})
	ctx := t.Context()
	w.Submit("asha", 60, 140)
	w.Submit("bo", 0, 0)
	_, err := w.Organiser.PlanRanking(ctx, w.View(w.Organiser.Visitor), "rmse", func(int, int) {})
	sitetest.Refused(t, err, leaderboard.Invalid, "rmse needs")
	plan, err := w.Organiser.PlanRanking(ctx, w.View(w.Organiser.Visitor), "MCC", func(int, int) {})
	sitetest.Check(t, err)
	if metric := w.Board(harness.Public).Metric; metric != "accuracy" {
		t.Fatalf("a plan alone made the metric %s", metric)
	}
	_, err = plan.Apply(ctx)
	sitetest.Check(t, err)
	// With two labels, all right correlates at 1 and all wrong at -1, where accuracy gave 0.
	for _, split := range []harness.Part{harness.Public, harness.Private} {
		board := w.On(w.Database).Board(split)
		if board.Metric != "mcc" || board.Entries[0].Score != 1 || board.Entries[1].Score != -1 {
			t.Errorf("the %s board has %s of %v and %v",
				split, board.Metric, board.Entries[0].Score, board.Entries[1].Score)
		}
	}
	log, err := w.Organiser.Log(ctx)
	sitetest.Check(t, err)
	if !strings.Contains(log[0].What, "from accuracy to mcc, and scored 2 submissions again") {
		t.Errorf("the log says %q", log[0].What)
	}
}
