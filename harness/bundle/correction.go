package bundle

import (
	"io"
	"slices"

	"heldout/harness"
	"heldout/harness/coded"
	"heldout/harness/phrase"
	"heldout/harness/rowid"
	"heldout/harness/table"
)

// CorrectedSolution reads an edited copy of a stage's solution file. Its rows
// may come in any order. Labels may differ and rows may become Ignored, but no
// row may come, go, or move between the boards. It reads a correction that is
// in use already; a new one goes through Correct.
func (b *Bundle) CorrectedSolution(stage harness.Part, src table.Source) (*Solution, error) {
	original, err := b.Solution(stage)
	if err != nil {
		return nil, err
	}
	edited, err := b.readSolution(stage, src)
	if err != nil {
		return nil, err
	}
	ids := make([]string, original.Len())
	for row := range ids {
		ids[row] = original.IDs.At(row)
	}
	rows := make([]int, len(ids))
	edited.IDs.Find(ids, rows)

	var problems table.Problems
	for row, id := range ids {
		if rows[row] == rowid.NoRow {
			problems.Addf(src.Name, 0, "id %s is missing; keep every row, and set Usage to Ignored to leave one out",
				table.Quote(id))
		} else if was, is := original.Parts[row], edited.Parts[rows[row]]; is != was && is.Part() != harness.Ignored {
			problems.Addf(src.Name, 0, "id %s was %s and is now %s; a row cannot move between the boards",
				table.Quote(id), usageOf(was), usageOf(is))
		}
	}
	if !slices.Contains(rows, rowid.NoRow) && edited.Len() > len(ids) {
		problems.Addf(src.Name, 0, "the file has %s, and the bundle has %s; remove those that were added",
			phrase.Count(edited.Len(), "row"), phrase.Thousands(len(ids)))
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	// In the bundle's order, so that predictions mean the same rows for both.
	order := make([]int32, len(rows))
	for i, row := range rows {
		order[i] = int32(row)
	}
	original.Gold = edited.Gold.Select(order)
	original.Parts = coded.Pick(edited.Parts, order)
	original.Group = coded.Of(coded.Pick(edited.Group.Cells(), order))
	for name, column := range edited.Columns {
		original.Columns[name] = column.Select(order)
	}
	return original, nil
}

// Correct reads an edited solution file that is to take the place of the one in use, and says how the two differ.
// It refuses one that regroups rows or leaves a board without intervals.
func (b *Bundle) Correct(inUse *Solution, src table.Source) (*Solution, Edits, error) {
	original, err := b.Solution(inUse.Stage)
	if err != nil {
		return nil, Edits{}, err
	}
	corrected, err := b.CorrectedSolution(inUse.Stage, src)
	if err != nil {
		return nil, Edits{}, err
	}
	if err := corrected.keepGroups(src.Name, inUse, original); err != nil {
		return nil, Edits{}, err
	}
	if err := corrected.keepTracks(src.Name); err != nil {
		return nil, Edits{}, err
	}
	if err := corrected.checkBoards(src.Name, inUse); err != nil {
		return nil, Edits{}, err
	}
	return corrected, compareSolutions(original, inUse, corrected), nil
}

// keepGroups wants the rows grouped as they are or as they first were. Names
// do not matter, since a spreadsheet may have rewritten 007 as 7.
func (s *Solution) keepGroups(file string, inUse, original *Solution) error {
	for _, known := range []*Solution{inUse, original} {
		// Codes follow the order of first appearance, so equal codes mean equal groups.
		if slices.Equal(s.Group.Codes, known.Group.Codes) {
			s.Group = known.Group
			return nil
		}
	}
	var problems table.Problems
	for row := range s.Len() {
		if was, is := inUse.Group.At(row), s.Group.At(row); was != is {
			problems.Addf(file, 0, "id %s was in the group %s and is now in %s; the split and the intervals rest on "+
				"the groups, so leave that column as it was", table.Quote(s.IDs.At(row)), table.Quote(was), table.Quote(is))
		}
	}
	return problems.Err()
}

// checkBoards wants each board to keep the two groups that an interval needs.
func (s *Solution) checkBoards(file string, inUse *Solution) error {
	var problems table.Problems
	for _, split := range []harness.Part{harness.Public, harness.Private} {
		had, has := inUse.groupsIn(split), s.groupsIn(split)
		switch {
		case has == 0 && had > 0:
			problems.Addf(file, 0, "every %s row is Ignored, which would empty the %[1]s board; keep some", split)
		case has == 1 && had > 1:
			problems.Addf(file, 0, "the %s rows that are not Ignored are all of one group, "+
				"which would leave that board without intervals; keep more", split)
		}
	}
	return problems.Err()
}

func (s *Solution) groupsIn(split harness.Part) int {
	groups := map[int32]bool{}
	for _, row := range s.Parts.Rows(split, nil) {
		groups[s.Group.Codes[row]] = true
	}
	return len(groups)
}

// Edit is one cell that a correction changes.
type Edit struct {
	ID, Column, Was, Is string
	// Undoes says that the cell goes back to the bundle's value, from that of an earlier correction.
	Undoes bool
}

// Edits is how a correction differs from the labels in use.
type Edits struct {
	// Public and Private count the rows that change, by the board that the bundle gave them.
	Public, Private int
	// Undone counts those of them in which an earlier correction is undone.
	Undone int
	// Listed holds the first edits that undo a correction, and then the first of the others.
	Listed []Edit
	// More counts the edits that are not listed.
	More int
}

// Rows returns how many rows change.
func (e Edits) Rows() int { return e.Public + e.Private }

const listedEdits = 20

func compareSolutions(original, inUse, corrected *Solution) Edits {
	var edits Edits
	listed := map[bool][]Edit{}
	first, before, after := original.editable(), inUse.editable(), corrected.editable()
	for row := range corrected.Len() {
		var changed, undone bool
		for i, column := range after {
			was, is := before[i].cell(row), column.cell(row)
			if was == is {
				continue
			}
			undoes := is == first[i].cell(row)
			changed, undone = true, undone || undoes
			if len(listed[undoes]) == listedEdits {
				edits.More++
				continue
			}
			listed[undoes] = append(listed[undoes], Edit{corrected.IDs.At(row), column.name, was, is, undoes})
		}
		if undone {
			edits.Undone++
		}
		if changed && original.Parts[row] == harness.InPublic {
			edits.Public++
		} else if changed {
			edits.Private++
		}
	}
	edits.Listed = slices.Concat(listed[true], listed[false])
	return edits
}

// editable returns all the columns but the ids, in the order of a bundle's solution file.
func (s *Solution) editable() []csvColumn {
	columns := answerColumns(s.Task.Target.Kind().Gold(), s.Gold)
	columns = append(columns, csvColumn{harness.GroupColumn, s.Group.At})
	for _, name := range keptColumns(s.Task) {
		columns = append(columns, csvColumn{name, s.Columns[name].At})
	}
	return append(columns, usageColumn(s.Parts))
}

// WriteCSV writes a bundle's solution in the form of its solution file.
func (s *Solution) WriteCSV(w io.Writer) error {
	return writeCSV(w, s.Len(), append([]csvColumn{{harness.IDColumn, s.IDs.At}}, s.editable()...))
}
