package bundle

import (
	"heldout/harness"
	"heldout/harness/coded"
	"heldout/harness/rowid"
)

// allRows returns the inputs and groups of all parts, end to end, and the part of each row.
// It takes a bundle that has been edited, so that one can be prepared again like it.
func (b *Bundle) allRows() (harness.Dataset, harness.RowParts, error) {
	if !b.Task.HasRows() {
		return harness.Dataset{Task: b.Task}, nil, nil
	}
	all, err := b.Train()
	if err != nil {
		return all, nil, err
	}
	all.Target = nil
	parts := harness.Train.Repeat(all.Len())
	for _, stage := range []harness.Part{harness.Dev, harness.Test} {
		if b.checkStage(stage) != nil {
			continue
		}
		solution, err := b.unverifiedSolution(stage)
		if err != nil {
			return all, nil, err
		}
		inputs, err := b.Test(stage)
		if err != nil {
			return all, nil, err
		}
		found := make([]int, solution.Len())
		rowid.Of(inputs.IDs).Find(solution.IDs.Cells(), found)
		var ofSolution, ofInputs []int32
		for i, row := range found {
			if row != rowid.NoRow {
				ofSolution = append(ofSolution, int32(i))
				ofInputs = append(ofInputs, int32(row))
				parts = append(parts, secrecyOf(stage, solution.Parts[i]))
			}
		}
		all.IDs = all.IDs.Append(solution.IDs.Select(ofSolution))
		all.Groups = coded.Join(all.Groups, solution.Group.Select(ofSolution))
		for _, name := range b.Task.Inputs {
			all.Columns[name] = coded.Join(all.Columns[name], inputs.Columns[name].Select(ofInputs))
		}
	}
	return all, parts, nil
}

// secrecyOf counts a row that is Ignored as private.
func secrecyOf(stage harness.Part, part harness.PartSet) harness.PartSet {
	switch {
	case stage == harness.Dev:
		return harness.InDev
	case part == harness.InPublic:
		return part
	default:
		return harness.InPrivate
	}
}
