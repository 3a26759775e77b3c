package site

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"heldout/harness"
	"heldout/harness/score"
	"heldout/leaderboard"
)

// rival is a Rival with its entry. The score is at hand for one that stands on the board.
type rival struct {
	leaderboard.Rival
	entryID string
	scored  *score.Score
}

// Compare sets two entries side by side on a board's rows. Each is named by its Rival's key: a line of the board,
// one of the viewer's team's submissions or, for an organiser, any submission. No key means the best other one.
func (w View) Compare(
	ctx context.Context, part, split harness.Part, firstKey, secondKey string,
) (comparison leaderboard.Comparison, err error) {
	board, err := w.Board(ctx, part, split)
	if err != nil {
		return comparison, err
	}
	if err := w.CanCompare(board.Split); err != nil {
		return comparison, err
	}
	rivals, err := w.rivals(ctx, board, firstKey, secondKey)
	if err != nil {
		return comparison, err
	}
	comparison.Heading = board.Heading
	for _, r := range rivals {
		comparison.Rivals = append(comparison.Rivals, r.Rival)
	}
	if len(rivals) < 2 {
		return comparison, nil
	}
	first, err := w.chooseRival(ctx, board.Split, rivals, firstKey, secondKey)
	if err != nil {
		return comparison, err
	}
	second, err := w.chooseRival(ctx, board.Split, rivals, secondKey, first.Key)
	if err != nil {
		return comparison, err
	}
	comparison.First = first.Rival
	comparison.Second = second.Rival
	comparison.Overall = leaderboard.NewGap(first.scored.Metrics[board.Metric], second.scored.Metrics[board.Metric])
	return comparison, w.compareBySlice(ctx, &comparison, first.entryID, second.entryID)
}

// rivals returns the board's lines, and then the submissions off it whose scores the viewer may see.
func (w View) rivals(ctx context.Context, board leaderboard.Board, asked ...string) ([]rival, error) {
	var rivals []rival
	listed := map[string]bool{}
	for _, place := range board.Merged() {
		line := leaderboard.Rival{Key: place.Entry.ID, Name: place.Team, Detail: "baseline"}
		if place.Rank > 0 {
			line.Detail = fmt.Sprint("rank ", int(place.Rank))
		}
		// An overall line's id joins one for each track, and could be too long for an address.
		// Any id tells when its entry was made, which a nameless line must not.
		if board.MeanOver > 0 || place.At.IsZero() {
			line.Key = hashOf([]byte(place.Entry.ID))
		}
		rivals = append(rivals, rival{line, place.Entry.ID, &place.Scored})
		listed[place.Entry.ID] = true
	}
	subs, err := w.visibleSubmissions(ctx, asked)
	for _, sub := range subs {
		hasScore := !sub.Unreadable && !sub.State.Unscored() && (sub.Shown || board.Split == harness.Private)
		if sub.Phase != board.Phase || sub.Track != board.Track || !hasScore || listed[sub.ID] {
			continue
		}
		detail := cmp.Or(sub.Team, sub.User) + ", " + leaderboard.FormatTime(sub.At)
		rivals = append(rivals, rival{leaderboard.Rival{Key: sub.ID, Name: sub.File, Detail: detail}, sub.ID, nil})
		listed[sub.ID] = true
	}
	return rivals, err
}

// visibleSubmissions returns those of the viewer's team and, for an organiser, any that are asked for.
func (w View) visibleSubmissions(ctx context.Context, asked []string) ([]leaderboard.Submission, error) {
	user := w.visitor.user
	if !user.Approved {
		return nil, nil
	}
	db := w.visitor.site.store
	team, err := db.TeamOf(ctx, w.Event, user)
	if err != nil {
		return nil, err
	}
	subs, err := db.SubmissionsOf(ctx, w.Competition, *cmp.Or(team, &leaderboard.Team{ID: user.ID}), user)
	if err != nil || !user.Organiser {
		return subs, err
	}
	for _, id := range asked {
		sub, err := db.Submission(ctx, w.Competition, id)
		if err != nil {
			return nil, err
		}
		if sub != nil {
			subs = append(subs, *sub)
		}
	}
	return subs, nil
}

// chooseRival returns the rival with a key or, with none, the first that is not the other. It has its score.
func (w View) chooseRival(ctx context.Context, split harness.Part, rivals []rival, key, other string) (rival, error) {
	i := slices.IndexFunc(rivals, func(r rival) bool { return r.Key == key || key == "" && r.Key != other })
	if i < 0 {
		return rival{}, leaderboard.Refuse(leaderboard.NotFound,
			"that entry is no longer on this board, or is not yours; choose two entries again")
	}
	chosen := rivals[i]
	if chosen.scored != nil {
		return chosen, nil
	}
	scored, err := w.storedScore(ctx, chosen.entryID, split)
	chosen.scored = &scored
	return chosen, err
}

// storedScore returns an entry's score on a split, if the viewer may see that split.
func (w View) storedScore(ctx context.Context, id string, split harness.Part) (score.Score, error) {
	db := w.visitor.site.store
	if split == harness.Public {
		return db.PublicScore(ctx, w.Competition, id)
	}
	key, err := w.Unlock(w.visitor.user, w.visitor.Now())
	if err != nil {
		return score.Score{}, err
	}
	scored, err := db.PrivateScore(ctx, w.Competition, key, id)
	if err != nil {
		return score.Score{}, err
	}
	if scored == nil {
		return score.Score{}, leaderboard.Refuse(leaderboard.NotFound, "that entry has no private score")
	}
	return *scored, nil
}
