package bundle

import (
	"fmt"

	"heldout/harness/coded"
	"heldout/harness/table"
)

// Sentences names the sentence of each row. A bare table of words has only its groups to go by.
func (s *Solution) Sentences() (coded.Column, error) {
	if s.Task.Sequence != nil {
		rows, err := s.InputsInOrder()
		return rows.Columns[s.Task.Sequence.Sentence], err
	}
	if s.Group.Codes == nil {
		return coded.Column{}, fmt.Errorf("%s does not say where its sentences end; name their column with --group",
			s.Rows())
	}
	// Codes follow the order of first appearance.
	for row := 1; row < s.Len(); row++ {
		if s.Group.Codes[row] < s.Group.Codes[row-1] {
			return coded.Column{}, fmt.Errorf("the words of %s do not stand together in %s; put them in their order, "+
				"or name the column of sentences with --group", table.Quote(s.Group.At(row)), s.Rows())
		}
	}
	return s.Group, nil
}
