package site_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"heldout/harness"
	"heldout/harness/program"
	"heldout/leaderboard"
	"heldout/leaderboard/site"
	"heldout/leaderboard/sitetest"
)

var alwaysA, alwaysB = sitetest.Always("a"), sitetest.Always("b")

func codeWorld(t *testing.T, database string, hosting site.Hosting) *sitetest.World {
	t.Helper()
	sitetest.NeedSandbox(t)
	if hosting.Code == nil {
		hosting.Code = &program.Sandbox{}
	}
	return sitetest.NewWorld(t, database, sitetest.Small, hosting)
}

// shareOfA counts, in the solution file, the public rows whose label is a.
func shareOfA(w *sitetest.World) float64 {
	// Flipping the private rows leaves the public ones as they are.
	var as, all float64
	for line := range strings.Lines(string(w.Bundle.Flipped(harness.Private))) {
		if strings.HasSuffix(line, ",Public\n") {
			all++
			as += float64(strings.Count(line, ",a,"))
		}
	}
	return as / all
}

func wantScore(t *testing.T, receipt leaderboard.Receipt, want float64) {
	t.Helper()
	if receipt.State != leaderboard.StateScored || !(math.Abs(float64(receipt.Score)-want) < 1e-12) {
		t.Fatalf("it is %s with %v (%s), want %v", receipt.State, receipt.Score, receipt.Reason, want)
	}
}

func onHiddenRows(r leaderboard.Receipt) bool { return r.Run.Step == leaderboard.HiddenStep }

func queueOf(w *sitetest.World) leaderboard.QueueStatus {
	w.T.Helper()
	status, err := w.Organiser.Queue(w.T.Context(), w.View(w.Organiser.Visitor))
	sitetest.Check(w.T, err)
	return status
}

func TestAProgramGoesFromUploadToBoard(t *testing.T) {
	test := func(t *testing.T, database string) {
		w := codeWorld(t, database, site.Hosting{})
		submitted := w.SubmitCode("asha", "echo training\n"+alwaysA)
		if submitted.State != leaderboard.StateQueued || submitted.Run.Place != 1 || *submitted.Quota.Left != 4 {
			t.Errorf("the answer is %+v with %+v", submitted, submitted.Run)
		}
		if teams := w.Board(harness.Public).Teams; teams != 0 {
			t.Errorf("the board has %d teams before anything has run", teams)
		}
		w.StartWorker(1)
		receipt := w.Ended("asha", submitted.ID)
		wantScore(t, receipt, shareOfA(w))
		if receipt.Run.TrialLog != "training\n" || w.Board(harness.Public).Entries[0].Score != receipt.Score {
			t.Errorf("the run is %+v, and the board %+v", receipt.Run, w.Board(harness.Public).Entries[0].Result)
		}
		wantLeft(t, w, "asha", 4)
	}
	sitetest.EachDatabase(t, test)
	t.Run("pgbouncer", func(t *testing.T) { test(t, sitetest.PgBouncer(t, "transaction")) })
}

func TestWhatIsNotCodeIsRefusedAtOnce(t *testing.T) {
	w := codeWorld(t, sitetest.SQLite(t), site.Hosting{})
	_, err := w.Try("asha", 30, 70)
	sitetest.Refused(t, err, leaderboard.BadFile, "this competition takes code")
	wantLeft(t, w, "asha", 5)
}

func TestARetryOfAQueuedUploadCountsOnce(t *testing.T) {
	w := codeWorld(t, sitetest.SQLite(t), site.Hosting{})
	for range 2 {
		upload := sitetest.Upload(sitetest.Code(alwaysA))
		upload.RetryKey = "once"
		_, err := w.Member("asha").Submit(t.Context(), sitetest.Slug, upload)
		sitetest.Check(t, err)
	}
	wantLeft(t, w, "asha", 4)
}

func TestQuotaComesBackOnlyBeforeTheHiddenRows(t *testing.T) {
	w := codeWorld(t, sitetest.SQLite(t), site.Hosting{})
	w.StartWorker(2)
	// Each tries to tell its team the first hidden row, or a number.
	const leak = `row=$(sed -n 2p "$2"); echo "$row"; `
	cases := []struct {
		user, script string
		outcome      leaderboard.Outcome
		left         int
	}{
		{"crashes", "echo no module; exit 3", "failed", 5},
		{"silent", "true", "no output", 5},
		{"mislabels", sitetest.Always("heads"), leaderboard.BadOutput, 5},
		{"exits", sitetest.OnHidden(leak+"exit 173") + alwaysA, "failed", 4},
		{"writes", sitetest.OnHidden(leak+`printf 'id,side\nx,"%s"\n' "$row" > "$3"; exit`) + alwaysA, "bad output", 4},
		{
			"names",
			sitetest.OnHidden(leak+alwaysA+`sed -i "1s/\$/,\"$row\"/; 2,\$s/\$/,7/" "$3"; exit`) + alwaysA,
			"",
			4,
		},
	}
	test, err := w.Bundle.Test(harness.Test)
	sitetest.Check(t, err)
	secret := test.Columns["toss"].At(0)
	for _, c := range cases {
		id := w.SubmitCode(c.user, c.script).ID
		receipt := w.Ended(c.user, id)
		if receipt.Run.Outcome != c.outcome || receipt.Run.Refunded != (c.left == 5) {
			t.Errorf("%s: the run is %+v, want %q", c.user, receipt.Run, c.outcome)
		}
		wantLeft(t, w, c.user, c.left)
		told, err := json.Marshal(w.History(c.user))
		sitetest.Check(t, err)
		if bytes.Contains(told, []byte(secret)) || bytes.Contains(told, []byte("status 173")) {
			t.Errorf("%s is told %s", c.user, told)
		}
		queued, err := w.Organiser.Queued(t.Context(), w.View(w.Organiser.Visitor), id)
		sitetest.Check(t, err)
		if c.left == 4 && !strings.Contains(queued.Report, secret) {
			t.Errorf("%s: the organiser's log is %q", c.user, queued.Report)
		}
	}
	if log := w.History("crashes").Submissions[0].Run.TrialLog; log != "no module\n[exit status 3]\n" {
		t.Errorf("the trial log is %q", log)
	}
}

func TestTheDownloadHoldsNoHiddenInputOrID(t *testing.T) {
	sitetest.NeedSandbox(t)
	shape := sitetest.Shape{Groups: 200, RowsPerGroup: 2, Dev: "0.2"}
	hosting := site.Hosting{Code: &program.Sandbox{}, Settings: leaderboard.Changes{"test-opens": "now"}}
	w := sitetest.NewWorld(t, sitetest.SQLite(t), shape, hosting)
	download, err := w.Member("asha").Download(t.Context(), sitetest.Slug)
	sitetest.Check(t, err)
	files, err := zip.NewReader(bytes.NewReader(download), int64(len(download)))
	sitetest.Check(t, err)
	var served []byte
	for _, file := range files.File {
		content, err := fs.ReadFile(files, file.Name)
		sitetest.Check(t, err)
		served = append(served, content...)
	}
	for _, part := range []harness.Part{harness.Dev, harness.Test} {
		rows, err := w.Bundle.Test(part)
		sitetest.Check(t, err)
		for _, cell := range slices.Concat(rows.IDs.Cells(), rows.Columns["toss"].Names) {
			if bytes.Contains(served, []byte(cell)) {
				t.Fatalf("the download holds %s, of the %s set", cell, part)
			}
		}
	}
	if _, err := program.ReadCode(download, program.Limits{}); err != nil {
		t.Errorf("the download is no code submission: %v", err)
	}
	_, err = w.Organiser.Host(t.Context(), w.Bundle.Bundle, site.Hosting{Slug: "files"})
	sitetest.Refused(t, err, leaderboard.Conflict, "which a competition of code hides")
}

func TestHostingCodeNeedsASandbox(t *testing.T) {
	w := sitetest.NewWorld(t, sitetest.SQLite(t), sitetest.Small, site.Hosting{})
	t.Setenv("PATH", "")
	_, err := w.Organiser.Host(t.Context(), w.Bundle.Bundle, site.Hosting{Slug: "code", Code: &program.Sandbox{}})
	sitetest.Refused(t, err, leaderboard.Invalid, "only in its sandbox")
}

func TestTeamsAreServedInTurn(t *testing.T) {
	w := codeWorld(t, sitetest.SQLite(t), site.Hosting{})
	users := []string{"asha", "asha", "asha", "bo", "bo", "cy"}
	places := []int{1, 4, 6, 2, 5, 3}
	ids := make([]string, len(users))
	for i, user := range users {
		ids[i] = w.SubmitCode(user, "date +%s%N\n"+alwaysA).ID
	}
	for i, user := range users {
		if got := w.Until(user, ids[i], func(leaderboard.Receipt) bool { return true }); got.Run.Place != places[i] {
			t.Errorf("upload %d has place %d, want %d", i, got.Run.Place, places[i])
		}
	}
	w.StartWorker(1)
	started := make([]string, len(users))
	for i, user := range users {
		started[places[i]-1] = w.Ended(user, ids[i]).Run.TrialLog
	}
	if !slices.IsSorted(started) {
		t.Errorf("by place, the runs started at %q", started)
	}
}

func TestALadderIsClimbedInTheOrderOfAdmission(t *testing.T) {
	w := codeWorld(t, sitetest.SQLite(t), site.Hosting{Feedback: leaderboard.Ladder})
	// The first score is always shown, and an equal one never. With two workers the quick one could come first.
	slow := w.SubmitCode("asha", sitetest.OnHidden("sleep 1")+alwaysA)
	quick := w.SubmitCode("asha", alwaysA)
	w.StartWorker(2)
	if second := w.Ended("asha", quick.ID); second.Score.Known() {
		t.Errorf("the second entry is shown %v", second.Score)
	}
	wantScore(t, w.Ended("asha", slow.ID), shareOfA(w))
}

func TestCancellingStopsARunAndLetsTheNextGoOn(t *testing.T) {
	w := codeWorld(t, sitetest.SQLite(t), site.Hosting{})
	asha := w.Member("asha")
	first := w.SubmitCode("asha", alwaysA)
	endless := w.SubmitCode("asha", sitetest.OnHidden("sleep 600")+alwaysA)
	last := w.SubmitCode("asha", alwaysA)
	sitetest.Refused(
		t,
		w.Member("bo").Cancel(t.Context(), sitetest.Slug, first.ID),
		leaderboard.NotFound,
		"no submission",
	)
	sitetest.Refused(t, asha.Withdraw(t.Context(), sitetest.Slug, first.ID), leaderboard.Conflict, "can be cancelled")
	sitetest.Check(t, asha.Cancel(t.Context(), sitetest.Slug, first.ID))
	wantLeft(t, w, "asha", 3)

	w.StartWorker(1)
	w.Until("asha", endless.ID, onHiddenRows)
	sitetest.Check(t, asha.Pick(t.Context(), sitetest.Slug, []string{endless.ID, last.ID}))
	sitetest.Check(t, asha.Cancel(t.Context(), sitetest.Slug, endless.ID))
	wantScore(t, w.Ended("asha", last.ID), shareOfA(w))
	wantLeft(t, w, "asha", 3)
	if picks := w.History("asha").Picks; !slices.Equal(picks, []string{last.ID}) {
		t.Errorf("the picks are %v, want only the one that was scored", picks)
	}
	sitetest.Refused(t, asha.Cancel(t.Context(), sitetest.Slug, last.ID), leaderboard.Conflict, "has ended")
	sitetest.Refused(t, w.Organiser.Rerun(t.Context(), sitetest.Slug, first.ID), leaderboard.Conflict, "cancelled")
}

func TestATeamCannotHaveEndlessUploadsUnderWay(t *testing.T) {
	w := codeWorld(t, sitetest.SQLite(t), site.Hosting{Settings: leaderboard.Changes{"daily": "0"}})
	for range leaderboard.MaxUnderWay {
		w.SubmitCode("asha", alwaysA)
		w.Pass(time.Minute)
	}
	_, err := w.Member("asha").Submit(t.Context(), sitetest.Slug, sitetest.Upload(sitetest.Code(alwaysA)))
	sitetest.Refused(t, err, leaderboard.Conflict, "20 submissions under way")
	if count := w.History("asha").Count; count != leaderboard.MaxUnderWay {
		t.Errorf("%d were stored", count)
	}
}

func TestARevealWaitsForWhatWasAdmittedInTime(t *testing.T) {
	dates := leaderboard.Changes{"closes": "2027-03-01 13:00", "reveal-at": "2027-03-01 14:00"}
	w := codeWorld(t, sitetest.SQLite(t), site.Hosting{Settings: dates})
	inTime := w.SubmitCode("asha", alwaysA)
	failing := w.SubmitCode("cy", "exit 1")
	w.SetTime("2027-03-01 15:00")
	late := w.SubmitCode("bo", sitetest.OnHidden("sleep 600")+alwaysA)
	stranger, err := w.Visit(t.Context(), leaderboard.Session, "")
	sitetest.Check(t, err)
	_, err = w.View(stranger).Board(t.Context(), "", harness.Private)
	sitetest.Refused(t, err, leaderboard.Forbidden, "until the last entries have been run")
	listed, err := stranger.Competitions(t.Context())
	if sitetest.Check(t, err); listed[0].Status != "closed" {
		t.Errorf("the competition is listed as %s", listed[0].Status)
	}
	// This must not move the time of the reveal.
	sitetest.Check(t, w.Organiser.Reveal(t.Context(), sitetest.Slug))

	w.StartWorker(1)
	w.Until("bo", late.ID, onHiddenRows)
	board, err := w.View(stranger).Board(t.Context(), "", harness.Private)
	sitetest.Check(t, err)
	if receipt := w.Ended("asha", inTime.ID); board.Teams != 1 || receipt.Late || receipt.Private == nil || !late.Late {
		t.Errorf("the private board has %d teams, and the entry is %+v", board.Teams, receipt)
	}
	sitetest.Refused(t, w.Organiser.Rerun(t.Context(), sitetest.Slug, failing.ID), leaderboard.Conflict, "is revealed")
}

func TestAFaultOfOursGivesQuotaBackAndTheEntryCanRunAgain(t *testing.T) {
	w := codeWorld(t, sitetest.SQLite(t), site.Hosting{})
	submitted := w.SubmitCode("asha", alwaysA)
	room := t.TempDir()
	t.Setenv("TMPDIR", room)
	w.StartWorker(1)
	w.Ended("asha", submitted.ID)

	t.Setenv("TMPDIR", filepath.Join(room, "gone"))
	submitted = w.SubmitCode("asha", alwaysB)
	receipt := w.Ended("asha", submitted.ID)
	status := queueOf(w)
	if receipt.Run.Outcome != leaderboard.ServerFault || strings.Contains(receipt.Reason, room) ||
		!strings.Contains(status.Failed[0].Report, room) || len(status.Workers) != 1 {
		t.Errorf("the team is told %q, and the organiser %+v", receipt.Reason, status)
	}
	wantLeft(t, w, "asha", 4)

	t.Setenv("TMPDIR", room)
	w.Pass(time.Hour)
	sitetest.Check(t, w.Organiser.Rerun(t.Context(), sitetest.Slug, submitted.ID))
	receipt = w.Ended("asha", submitted.ID)
	wantScore(t, receipt, 1-shareOfA(w))
	wantLeft(t, w, "asha", 3)
	if !receipt.At.Equal(submitted.At) {
		t.Errorf("its time has moved from %v to %v", submitted.At, receipt.At)
	}
}

func TestAFailingScorerFailsOneEntryAndKeepsItsLog(t *testing.T) {
	b := coinsWithScorer(t, missesScorer)
	w := worldForScorers(t)
	_, err := w.Organiser.Host(t.Context(), b.Bundle, site.Hosting{Slug: "own"})
	sitetest.Check(t, err)
	asha := w.Member("asha")
	_, err = asha.Submit(t.Context(), "own", sitetest.Upload([]byte("id,side\n")))
	sitetest.Refused(t, err, leaderboard.BadFile, "used no quota")
	// The scorer crashes on the first.
	for _, right := range []int{10, 8} {
		submitted, err := asha.Submit(t.Context(), "own", sitetest.Upload(b.Exactly(harness.Test, right, right)))
		if err != nil || submitted.State != leaderboard.StateQueued {
			t.Fatalf("the upload is %s: %v", submitted.State, err)
		}
	}
	w.StartWorker(1)
	view, err := asha.Competition(t.Context(), "own")
	sitetest.Check(t, err)
	history := endedHistory(t, asha, "own")
	wantScore(t, history.Submissions[0], 0.2)
	told, _ := json.Marshal(history)
	if history.Submissions[1].Run.Outcome != leaderboard.ScorerFailed || *history.Quota.Left != 4 ||
		bytes.Contains(told, []byte("id,side")) {
		t.Errorf("the team is told %s", told)
	}
	status, err := w.Organiser.Queue(t.Context(), view)
	if err != nil || !strings.Contains(status.Failed[0].Report, "id,side") {
		t.Errorf("the organiser is told %+v, %v", status, err)
	}
}

func TestRescoringReusesPredictionsAndTakesInThoseRecordedMeanwhile(t *testing.T) {
	w := codeWorld(t, sitetest.SQLite(t), site.Hosting{})
	random := `{ echo id,side; tail -n +2 "$2" | cut -d, -f1 | while read id; do echo "$id,$(shuf -n1 -e a b)"; done; } >"$3"`
	w.SubmitCode("asha", random)
	// The turn of this one comes after that of the next, which is thus scored before it.
	waiting := w.SubmitCode("asha", sitetest.OnHidden("sleep 1")+alwaysA)
	passing := w.SubmitCode("bo", alwaysB)
	stop := w.StartWorker(1)
	w.Ended("bo", passing.ID)
	stop()
	before := w.History("asha").Submissions[1]

	flipped := &site.Correction{Phase: harness.Test, Name: "fixed.csv", Content: w.Bundle.Flipped(harness.Public)}
	plan, err := w.Organiser.PlanRescore(t.Context(), sitetest.Slug, flipped, func(int, int) {})
	sitetest.Check(t, err)
	stop = w.StartWorker(1)
	wantScore(t, w.Ended("asha", waiting.ID), shareOfA(w))
	stop()
	if scored, err := plan.Apply(t.Context()); scored != 3 || err != nil {
		t.Fatalf("scored %d again: %v", scored, err)
	}
	wantScore(t, w.Ended("asha", waiting.ID), 1-shareOfA(w))
	wantScore(t, w.Ended("asha", before.ID), 1-float64(before.Score))
}

func TestABackupWithJobsWaitingRestoresAndFinishesThem(t *testing.T) {
	sitetest.EachDatabase(t, func(t *testing.T, database string) {
		w := codeWorld(t, database, site.Hosting{})
		running := w.SubmitCode("asha", sitetest.OnHidden("sleep 1")+alwaysA)
		behind := w.SubmitCode("asha", alwaysB)
		other := w.SubmitCode("bo", alwaysA)
		stop := w.StartWorker(1)
		w.Until("asha", running.ID, onHiddenRows)
		backup := filepath.Join(t.TempDir(), "backup.db")
		sitetest.Check(t, w.Backup(t.Context(), backup))
		stop()
		sitetest.EachDatabase(t, func(t *testing.T, database string) {
			restored := *w
			restored.T = t
			w := restored.On(database)
			sitetest.Check(t, w.Restore(t.Context(), backup))
			w.StartWorker(2)
			wantScore(t, w.Ended("asha", running.ID), shareOfA(w))
			wantScore(t, w.Ended("asha", behind.ID), 1-shareOfA(w))
			wantScore(t, w.Ended("bo", other.ID), shareOfA(w))
			wantLeft(t, w, "asha", 3)
		})
	})
}

func TestTheArchiveHoldsCodeAndPredictions(t *testing.T) {
	w := codeWorld(t, sitetest.SQLite(t), site.Hosting{})
	w.StartWorker(1)
	id := w.Ended("asha", w.SubmitCode("asha", alwaysA).ID).ID
	write, err := w.Organiser.Export(t.Context(), w.View(w.Organiser.Visitor), site.Export{Format: site.Archive})
	sitetest.Check(t, err)
	var zipped bytes.Buffer
	sitetest.Check(t, write(&zipped))
	files, err := zip.NewReader(bytes.NewReader(zipped.Bytes()), int64(zipped.Len()))
	sitetest.Check(t, err)
	code, _ := fs.ReadFile(files, "all/asha/"+id+".zip")
	predictions, _ := fs.ReadFile(files, "official/1-asha.csv")
	if !bytes.Equal(code, sitetest.Code(alwaysA)) || bytes.Count(predictions, []byte(",a\n")) != 200 {
		t.Errorf("the archive has %d bytes of code, and the predictions %.40q", len(code), predictions)
	}
	_, sent, err := w.Member("asha").File(t.Context(), w.View(w.Organiser.Visitor), id)
	if err != nil || !bytes.Equal(sent, code) {
		t.Errorf("the team's own file is %.40q, %v; want its code", sent, err)
	}
}

func TestAProgramIsChargedScoredAndRefundedInEveryTrack(t *testing.T) {
	sitetest.NeedSandbox(t)
	w := newTracked(t, sitetest.SQLite(t), site.Hosting{Code: &program.Sandbox{}})
	asha := w.Member("asha")
	// No parcel weighs 100, so the errors are above 900 in ta, and below 100 in hi.
	const byTrack = `awk -F, 'BEGIN { print "id,weight" } NR > 1 { print $1 "," ($0 ~ /,ta(,|$)/) * 1000 }' "$2" > "$3"`
	for _, script := range []string{"exit 1", byTrack} {
		submitted, err := asha.Submit(t.Context(), trackedSlug, sitetest.Upload(sitetest.Code(script)))
		if err != nil || len(submitted.Tracks) != 2 {
			t.Fatalf("the answer is %+v, %v", submitted, err)
		}
	}
	w.StartWorker(1)
	history := endedHistory(t, asha, trackedSlug)
	ta, hi := history.Submissions[0], history.Submissions[1]
	if ta.Track != "ta" || !(ta.Score > 900) || !(hi.Score < 100) {
		t.Errorf("the entries are %+v and %+v", ta, hi)
	}
	for i, quota := range history.TrackQuotas {
		if state := history.Submissions[2+i].State; *quota.Left != 4 || state != leaderboard.StateFailed {
			t.Errorf("%s has %d left, and the first upload is %s", quota.Track, *quota.Left, state)
		}
	}
}

// endedHistory returns a team's submissions to any competition once the last has ended.
func endedHistory(t *testing.T, member site.Member, slug string) leaderboard.History {
	t.Helper()
	view, err := member.Competition(t.Context(), slug)
	sitetest.Check(t, err)
	for ; ; time.Sleep(50 * time.Millisecond) {
		history, err := member.History(t.Context(), view, 0)
		sitetest.Check(t, err)
		if !history.Submissions[0].State.UnderWay() {
			return history
		}
	}
}
