package bundle

import (
	"errors"
	"fmt"
	"slices"

	"heldout/harness"
	"heldout/harness/coded"
	"heldout/harness/metric"
	"heldout/harness/phrase"
	"heldout/harness/table"
)

// Tracks returns each row's track, in a task that has tracks.
func (s *Sheet) Tracks() (coded.Column, error) {
	if s.tracks.Codes != nil {
		return s.tracks, nil
	}
	rows, err := s.InputsInOrder()
	return rows.Columns[s.Task.Tracks], err
}

// TrackNames returns the tracks in order, or nil if the task has none.
func (s *Solution) TrackNames() []string {
	if s.Task.Tracks == "" {
		return nil
	}
	return coded.Pick(s.tracks.Names, s.tracks.Order())
}

// OfTracks returns the solution with the rows of all other tracks Ignored.
func (s *Solution) OfTracks(names []string) *Solution {
	kept := make([]bool, len(s.tracks.Names))
	for code, name := range s.tracks.Names {
		kept[code] = slices.Contains(names, name)
	}
	parts := slices.Clone(s.Parts)
	for row, code := range s.tracks.Codes {
		if !kept[code] {
			parts[row] = harness.Ignored.Set()
		}
	}
	return &Solution{Sheet: s.Sheet, Gold: s.Gold, Parts: parts, Group: s.Group, Columns: s.Columns, Seed: s.Seed}
}

// CheckTracks refuses a split that leaves some track's board without the two groups that an interval needs.
func (d *Draft) CheckTracks() error {
	name := d.Task.Tracks
	if name == "" {
		return nil
	}
	all := coded.Join(d.Test.Columns[name], d.Dev.Columns[name])
	if err := metric.CheckDivisor(name, all); err != nil {
		return fmt.Errorf("tracks: %w", err)
	}
	parts := slices.Concat(d.Parts, harness.Dev.Repeat(d.Dev.Len()))
	var faults []error
	for _, thin := range thinTracks(all, coded.Join(d.Test.Groups, d.Dev.Groups), parts) {
		faults = append(faults, fmt.Errorf("%s; hide more of its rows, or leave the track out", thin))
	}
	return errors.Join(faults[:min(len(faults), table.MaxProblems)]...)
}

// thinTracks describes each track that has under two groups in a part that has rows.
func thinTracks(tracks, groups coded.Column, parts harness.RowParts) (thin []string) {
	for _, part := range []harness.Part{harness.Dev, harness.Public, harness.Private} {
		if !parts.Has(part) {
			continue
		}
		counts := map[string]int{}
		for name, rows := range tracks.Partition(parts.Rows(part, nil)) {
			counts[name] = len(slices.Compact(slices.Sorted(slices.Values(coded.Pick(groups.Codes, rows)))))
		}
		for _, name := range coded.Pick(tracks.Names, tracks.Order()) {
			if counts[name] < 2 {
				thin = append(thin, fmt.Sprintf("the track %s has %s among the %s rows, and its board needs at least 2",
					table.Quote(name), phrase.Count(counts[name], "group"), part))
			}
		}
	}
	return thin
}

// keepTracks wants a correction to leave each row in its track, and each track its boards.
func (s *Solution) keepTracks(file string) error {
	if s.Task.Tracks == "" {
		return nil
	}
	var problems table.Problems
	edited := s.Columns[s.Task.Tracks]
	for row := range s.Len() {
		// A spreadsheet may have rewritten 007 as 7, which moves no row.
		if edited.Codes[row] != s.tracks.Codes[row] {
			problems.Addf(file, 0, "id %s was in the track %s and is now in %s; teams have submitted by track, "+
				"so leave that column as it was",
				table.Quote(s.IDs.At(row)), table.Quote(s.tracks.At(row)), table.Quote(edited.At(row)))
			return problems.Err()
		}
	}
	s.Columns[s.Task.Tracks] = s.tracks
	for _, thin := range thinTracks(s.tracks, s.Group, s.Parts) {
		problems.Addf(file, 0, "%s; set fewer of its rows to Ignored", thin)
	}
	return problems.Err()
}
