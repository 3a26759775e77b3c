package site

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"math"
	"slices"
	"strings"

	"heldout/harness"
	"heldout/harness/score"
	"heldout/harness/table"
	"heldout/leaderboard"
	"heldout/leaderboard/store"
	"heldout/submissions"
)

// scored is what scoring a submission gives. The private score is there only in its stored form.
type scored struct {
	public score.Score
	stored store.Scores
}

// score reads a submission's file and scores it, in each track that it covers. The entries say how the file was read.
// It needs no transaction, and writes nothing.
func (s *Site) score(ctx context.Context, h *hosted, in incoming, byPosition bool) ([]trackEntry, error) {
	data, err := s.dataOf(ctx, h)
	if err != nil {
		return nil, err
	}
	// An organiser's scorer may take minutes, which other competitions' uploads must not wait for.
	if !data.bundle.Task.HasScorer() {
		if err := s.scoring.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer s.scoring.Release(1)
	}
	phase := data.phases[in.Phase]
	read, err := phase.read(&in, byPosition)
	if err != nil {
		return nil, err
	}
	entries, err := phase.scoreTracks(ctx, h.Competition, in.Submission, read)
	return entries, refuseUnscored(ctx, h.Slug, err)
}

// score scores predictions on both splits of a track, or of all rows where there are no tracks.
func (p *phaseData) score(
	ctx context.Context, c *leaderboard.Competition, predictions harness.Predictions, track string,
) (scored, error) {
	var scorerErr error
	onSplit := func(split harness.Part) score.Score {
		if !slices.Contains(p.splits, split) {
			return score.Score{Metrics: map[string]score.Estimate{c.Metrics[0]: {Value: math.NaN()}}}
		}
		submission := p.scorer.WithContext(ctx).Take(predictions)
		if track != "" {
			return submission.ScoreTrack(track, split)
		}
		result := submission.Score(split)
		scorerErr = cmp.Or(scorerErr, submission.Err())
		return result
	}
	public := onSplit(harness.Public)
	stored, err := store.Encode(c, public, onSplit(harness.Private))
	return scored{public: public, stored: stored}, cmp.Or(scorerErr, err)
}

// read checks a submission's file, and notes in the submission how it was read.
func (p *phaseData) read(in *incoming, byPosition bool) (submissions.Submission, error) {
	options := submissions.Options{ByPosition: byPosition, Column: in.Column, SomeTracks: true}
	read, err := submissions.Read(table.Bytes(in.File, in.content), p.solution.Sheet, options)
	if err != nil {
		return read, leaderboard.RefuseFile(err, "the file was refused, and used no quota")
	}
	in.Column = read.Column
	in.Notes = strings.Join(read.Notes, "\n")
	return read, nil
}

func fingerprint(predictions harness.Predictions) string {
	sum := sha256.New()
	block := make([]byte, 0, 1<<12)
	for row := range predictions.Len() {
		block = binary.LittleEndian.AppendUint64(block, predictions.Digest(row))
		if len(block) == cap(block) {
			sum.Write(block)
			block = block[:0]
		}
	}
	return finishHash(sum, block)
}

func hashOf(parts ...[]byte) string { return finishHash(sha256.New(), parts...) }

func finishHash(sum hash.Hash, parts ...[]byte) string {
	for _, part := range parts {
		sum.Write(part)
	}
	return hex.EncodeToString(sum.Sum(nil)[:16])
}
