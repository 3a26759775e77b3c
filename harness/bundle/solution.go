package bundle

import (
	"encoding/binary"
	"encoding/hex"
	"maps"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/codabench"
	"heldout/harness/coded"
	"heldout/harness/metric"
	"heldout/harness/table"
)

// Solution is a Sheet with its answers, stored by column in the sheet's order.
type Solution struct {
	*Sheet
	Gold answer.Column
	// Parts says of each row whether it is Public, Private or Ignored.
	Parts harness.RowParts
	// Group is empty for a bare solution file without groups, where each row is one.
	Group coded.Column
	// Columns holds the task's slices and hidden columns.
	Columns map[string]coded.Column
	// Seed is the bundle's secret. A bare solution file has none.
	Seed Seed
	// PlainBootstrap is set for a bundle of format 1. Its stored scores were resampled without the
	// shortcuts for long files, and a paired test needs later ones to have the same resamples.
	PlainBootstrap bool
	// Scorer computes the metrics that heldout lacks. It is nil unless the task has one.
	Scorer *codabench.Program
	// Unread holds a bare solution file's columns besides its ids and answers, which only a Scorer needs.
	Unread *table.Table

	summed sync.Once
	// sums is indexed by the rows' part.
	sums [harness.InPrivate + 1]struct{ rows, hash uint64 }
}

// Splits returns those of Public, Private and All that can be scored.
func (s *Solution) Splits() []harness.Part {
	if s.WithoutUsage {
		return []harness.Part{harness.All}
	}
	splits := []harness.Part{harness.Public, harness.Private, harness.All}
	if !s.Task.HasRows() {
		// The files of two splits cannot be joined.
		splits = splits[:2]
	}
	return slices.DeleteFunc(splits, func(split harness.Part) bool { return !s.Parts.Has(split) })
}

// Signer is a section of a task file with a setting that scores depend on.
type Signer interface {
	// Sign appends the setting to what a digest is taken of.
	Sign(message []byte) []byte
}

// Digest names the answers of a split, for a signature. It does not depend on
// the order of the rows or on any row outside the split. It is keyed with the
// bundle's seed, so that it cannot be used to test a guess at the labels.
func (s *Solution) Digest(split harness.Part) string {
	s.summed.Do(s.sumRows)
	var rows, hash uint64
	for part, sum := range s.sums {
		if harness.PartSet(part)&split.Set() != 0 {
			rows += sum.rows
			hash += sum.hash
		}
	}
	message := binary.BigEndian.AppendUint64(nil, rows)
	message = binary.BigEndian.AppendUint64(message, hash)
	for _, signer := range harness.SectionsOf[Signer](s.Task) {
		message = signer.Sign(message)
	}
	sum := s.Seed.Hasher("digest").Sum(string(message))
	return hex.EncodeToString(sum[:6])
}

func (s *Solution) sumRows() {
	var columns []coded.Column
	if s.Group.Codes != nil {
		columns = append(columns, s.Group)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Columns)) {
		if slices.Contains(s.Task.Hidden, name) || name == s.Task.Tracks ||
			metric.MeanColumns(s.Task.Metrics...).Has(name) {
			columns = append(columns, s.Columns[name])
		}
	}
	nameHashes := make([][]uint64, len(columns))
	for i, column := range columns {
		nameHashes[i] = hashEach(column.Names)
	}
	digestOf := s.Task.Target.Digests(s.Gold)
	for row, part := range s.Parts {
		hash := mix(xxhash.Sum64String(s.IDs.At(row)) ^ digestOf(row))
		for i, column := range columns {
			hash = mix(hash ^ nameHashes[i][column.Codes[row]])
		}
		s.sums[part].rows++
		s.sums[part].hash += hash
	}
}

func hashEach(names []string) []uint64 {
	hashes := make([]uint64, len(names))
	for i, name := range names {
		hashes[i] = xxhash.Sum64String(name)
	}
	return hashes
}

// mix is SplitMix64's finaliser.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// SolutionOf returns labelled rows as a solution in which every row counts.
func SolutionOf(rows harness.Dataset) *Solution {
	s := &Solution{
		Sheet:   SheetOf(rows),
		Gold:    rows.Target,
		Parts:   harness.Private.Repeat(rows.Len()),
		Group:   rows.Groups,
		Columns: map[string]coded.Column{},
	}
	for _, name := range keptColumns(rows.Task) {
		s.Columns[name] = rows.Columns[name]
	}
	return s
}
