package audit

import (
	"fmt"
	"slices"
	"strings"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/bundle"
	"heldout/harness/content"
	"heldout/harness/parallel"
	"heldout/harness/phrase"
	"heldout/harness/table"
)

// shownReferences looks for the right texts of hidden rows among all that participants are given.
func shownReferences(d *bundle.Draft, rows *bundleRows, kind answer.Prose) bundle.Finding {
	finding := bundle.Finding{Check: "references", Summary: "the hidden references stand in no input, and not in train"}
	shown := shownSentences(rows, kind.Texts(d.Train.Target))
	for _, hidden := range []harness.Dataset{d.Test, d.Dev} {
		if hidden.Len() == 0 {
			continue
		}
		references := plainReferences(kind.Texts(hidden.Target))
		for _, column := range d.Task.Inputs {
			if leak, found := inOwnInput(hidden, column, references); found {
				return leak
			}
		}
		if leak, found := inOtherRows(hidden, shown, references); found {
			return leak
		}
	}
	return finding
}

func plainReferences(texts answer.Texts) [][]string {
	references := make([][]string, texts.Len())
	parallel.Each(len(references), func(row int) {
		for _, text := range texts.References(row) {
			references[row] = append(references[row], content.Plain(text))
		}
	})
	return references
}

// isSentence is false for an answer such as a name or a year, which rows share by chance.
func isSentence(plain string) bool { return content.NewValue(plain).Words >= content.SentenceWords }

// sightings counts the rows with a reference that was found.
type sightings struct {
	rows      int
	different map[string]bool
	example   string
}

// look counts a row if any of its references matches.
func (s *sightings) look(references []string, matches func(reference string) bool) {
	i := slices.IndexFunc(references, matches)
	if i < 0 {
		return
	}
	if s.different == nil {
		s.different, s.example = map[string]bool{}, references[i]
	}
	s.rows++
	s.different[references[i]] = true
}

func (s *sightings) exceed(share float64, rows int) bool {
	return float64(s.rows) > share*float64(rows) && len(s.different) > chanceTexts
}

func (s *sightings) leak(where string, rows int, remedy string) bundle.Finding {
	return bundle.Finding{
		Check: "references", Leak: true,
		Summary: "references of hidden rows stand in " + where,
		Detail: fmt.Sprintf("That is so for %s of %s, such as %s. %s.",
			phrase.Thousands(s.rows), phrase.Count(rows, "row"), table.Quote(s.example), remedy),
	}
}

// inOwnInput finds an input that holds its row's answer. A source may hold it, as the passage of a question
// does, and may often be it, as a sentence that needs no correcting is. But it may not nearly always be it.
func inOwnInput(d harness.Dataset, column string, references [][]string) (bundle.Finding, bool) {
	isSource := slices.Contains(d.Task.Roles.Sources, column)
	var equal, inside sightings
	filled := 0
	for row, input := range d.Columns[column].Rename(content.Plain).All() {
		if input == "" {
			continue
		}
		filled++
		equal.look(references[row], func(reference string) bool { return reference == input })
		inside.look(references[row], func(reference string) bool {
			return !isSource && strings.Contains(" "+input+" ", " "+reference+" ") && isSentence(reference)
		})
	}
	where := "the input " + column
	switch {
	case equal.exceed(giveaway, filled) && equal.exceed(chanceShare, d.Len()):
		return equal.leak(where, d.Len(), "Take it out of inputs"), true
	case inside.exceed(chanceShare, d.Len()):
		remedy := fmt.Sprintf("Take it out of inputs or, if answers are meant to be taken from it, "+
			"add sources = [%q] under [roles] in the task file", column)
		return inside.leak(where, d.Len(), remedy), true
	}
	return bundle.Finding{}, false
}

// shownSentences returns the plain form of every input, and of the references in train, with the number of cells.
func shownSentences(rows *bundleRows, trainReferences answer.Texts) map[string]int {
	shown := map[string]int{}
	for _, column := range rows.inputs {
		for _, value := range column.Values {
			shown[value.Plain] += value.Rows
		}
	}
	for _, plain := range parallel.Map(trainReferences.Cells, content.Plain) {
		shown[plain]++
	}
	return shown
}

// inOtherRows finds references in train, and in the inputs of other rows, as when a test set has both directions.
func inOtherRows(d harness.Dataset, shown map[string]int, references [][]string) (bundle.Finding, bool) {
	var found sightings
	for row := range d.Len() {
		found.look(references[row], func(reference string) bool {
			// A sentence that very many rows have, such as a refusal, is there to be learnt.
			const stock = 20
			if shown[reference] == 0 || shown[reference] > stock || !isSentence(reference) {
				return false
			}
			isOwn := func(column string) bool { return content.Plain(d.Columns[column].At(row)) == reference }
			return !slices.ContainsFunc(d.Task.Inputs, isOwn)
		})
	}
	const remedy = "Remove the copies, or add a column that names each row's origin and group by that"
	return found.leak("train, or in the inputs of other rows", d.Len(), remedy), found.exceed(chanceShare, d.Len())
}
