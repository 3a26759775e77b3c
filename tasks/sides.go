package tasks

import (
	"slices"
	"strings"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/bundle"
	"heldout/harness/coded"
	"heldout/harness/split"
	"heldout/harness/table"
)

// The two sides of a pair: the columns of its sentences, and the labels that choose them.
const (
	firstSide  = "sent_1"
	secondSide = "sent_2"
)

// dealSides lets the seed say which sentence of each pair stands first. Pairs are made in the order of a ratings file,
// so how often a sentence stands second would tell its row there, and with that the model that wrote it.
// Published pairs stay as they are.
func dealSides(d harness.Dataset, plan split.Plan) {
	_, isClasses := d.Target.(answer.Values)
	labels := table.Header(d.Task.Target.Labels)
	first, second := float64(labels.Index(firstSide)), float64(labels.Index(secondSide))
	if first < 0 || second < 0 || !isClasses {
		return
	}
	rows := slices.DeleteFunc(misplacedPairs(d, plan.Seed), func(row int) bool { return !plan.Reorders(row) })
	for _, twin := range twinColumns(d) {
		one, other := d.Columns[twin[0]].Cells(), d.Columns[twin[1]].Cells()
		for _, row := range rows {
			one[row], other[row] = other[row], one[row]
		}
		d.Columns[twin[0]], d.Columns[twin[1]] = coded.Of(one), coded.Of(other)
	}
	chosen := d.Values()
	for _, row := range rows {
		switch chosen[row] {
		case first:
			chosen[row] = second
		case second:
			chosen[row] = first
		}
	}
}

// misplacedPairs returns the rows whose sentences the seed wants the other way round.
// What it wants depends on the two texts alone: not on their sides, their row or their label.
func misplacedPairs(d harness.Dataset, seed bundle.Seed) []int {
	hasher := seed.Hasher("sides")
	var rows []int
	for row, first := range d.Columns[firstSide].All() {
		second := d.Columns[secondSide].At(row)
		lesserFirst := hasher.Uint64(min(first, second), max(first, second))%2 == 0
		if lesserFirst != (first <= second) {
			rows = append(rows, row)
		}
	}
	return rows
}

// twinColumns names the sentences, and what a copy of the task adds about each, such as model_1 and model_2.
func twinColumns(d harness.Dataset) [][2]string {
	var twins [][2]string
	for name := range d.Columns {
		stem, isFirst := strings.CutSuffix(name, "_1")
		if isFirst && d.Has(stem+"_2") && !slices.Contains(d.Task.Roles.Sources, name) {
			twins = append(twins, [2]string{name, stem + "_2"})
		}
	}
	return twins
}

// hasUndealtSides tells a bundle whose pairs stand as in their file, as those of cspref's version 1 do.
func hasUndealtSides(b *bundle.Bundle) (bool, error) {
	train, err := b.Train()
	if err != nil {
		return false, err
	}
	first, second := train.Columns[firstSide], train.Columns[secondSide]
	differ := func(row int) bool { return first.At(row) != second.At(row) }
	return train.Has(secondSide) && slices.ContainsFunc(misplacedPairs(train, b.Manifest.Seed), differ), nil
}

// settleSides deals the sides of a task of pairs, unless a published split or the bundle to follow has fixed them.
func (r Request) settleSides(data *labelled, plan *split.Plan, like *bundle.Bundle) error {
	task := data.Task
	if !codeFor(task, "").pairs || !data.Has(firstSide) || !data.Has(secondSide) {
		return nil
	}
	undealt := false
	if like != nil && like.Task.Name == task.Name {
		var err error
		if undealt, err = hasUndealtSides(like); err != nil {
			return err
		}
	}
	if _, isBuiltin := builtinName(r.Task); undealt && isBuiltin {
		task.Version = like.Task.Version
	}
	madeHere := r.filesOfRatings(task)
	switch {
	case r.Test != "" && madeHere&harness.InTest == 0:
	case undealt:
		data.notes = append(data.notes, "kept each pair's sides as in "+r.Like+", so that its submissions fit. "+
			"They may tell a sentence's place in the ratings; for a new competition, prepare without --like")
	default:
		plan.Shuffled = madeHere
		dealSides(data.Dataset, *plan)
	}
	return nil
}

// filesOfRatings returns which of the test and development files hold raw ratings. Their
// pairs are made here, so nobody has published their sides or their order.
func (r Request) filesOfRatings(task *harness.Task) (parts harness.PartSet) {
	for part, path := range map[harness.PartSet]string{harness.InTest: r.Test, harness.InDev: r.Dev} {
		// Both files have been read, so an error means that there is none.
		if rated, _ := hasRatings(table.File(path), task, "accuracy", "fluency"); rated {
			parts |= part
		}
	}
	return parts
}
