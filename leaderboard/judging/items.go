package judging

import (
	"regexp"
	"slices"
	"strings"

	"heldout/harness/answer"
	"heldout/harness/coded"
	"heldout/harness/phrase"
	"heldout/harness/table"
)

// items is a table with a text on each row.
type items struct {
	*table.Table
	section *ratingSection
}

// cell is empty for a column that the study does not name.
func (t items) cell(column string, row int) string {
	if column == "" {
		return ""
	}
	return t.Column(column)[row]
}

func (t items) cells(columns []string, row int) []string {
	cells := make([]string, len(columns))
	for i, column := range columns {
		cells[i] = t.cell(column, row)
	}
	return cells
}

// unifySpellings makes one pool, or one system, of "Hindi" and "hindi". Apart, their texts would never be compared.
func (t items) unifySpellings() {
	for _, column := range []string{t.section.By, t.section.System} {
		if column == "" {
			continue
		}
		cells := t.Column(column)
		names, merged, err := answer.InferLabels(coded.Of(cells))
		if err != nil || merged == nil {
			continue
		}
		finder := answer.NewLabelFinder(names, table.Numbers{})
		unified := slices.Clone(cells)
		for row, cell := range cells {
			if place, found := finder.Find(cell); found {
				unified[row] = names[place]
			}
		}
		t.Set(column, unified)
	}
}

// sources returns the rows of each source. Where nothing tells the sources, each row is one.
func (t items) sources() [][]int {
	c := t.section
	if c.Source == "" && len(c.Show) == 0 {
		rows := make([][]int, t.Len())
		for row := range rows {
			rows[row] = []int{row}
		}
		return rows
	}
	var keys [][]string
	for _, column := range c.columns(c.Source) {
		keys = append(keys, t.Column(column))
	}
	return coded.RowsBy(keys...)
}

func (t items) check(sources [][]int) error {
	c := t.section
	questions := t.Len()
	if c.Choice != "" {
		questions = 0
		for _, rows := range sources {
			questions += len(rows) * (len(rows) - 1) / 2
		}
	}
	if questions > maxQuestions {
		return table.Errorf(t.Name, 0, "this makes %s, and the limit is %s; use fewer rows",
			phrase.Count(questions, "question"), phrase.Thousands(maxQuestions))
	}
	// One system may write nothing for one source, but not every system for all.
	if !slices.ContainsFunc(t.Column(c.Text), func(text string) bool { return text != "" }) {
		return table.Errorf(t.Name, 0, "%s is empty in every row; give text, the column that is rated", c.Text)
	}
	var problems table.Problems
	for _, column := range []string{c.System, c.Source, c.Group, c.By} {
		for row := range t.Len() {
			if column != "" && t.cell(column, row) == "" {
				problems.Addf(t.Name, t.Line(row), "%s is empty; fill it in, or remove the row", column)
			}
		}
	}
	return problems.Err()
}

// exported returns the columns that the export repeats. Those of earlier ratings give way to the new ones.
func (t items) exported(s *Study) []string {
	if s.Kind == Choice {
		return t.section.columns(t.section.Source)
	}
	return slices.DeleteFunc(slices.Clone(t.Header), func(column string) bool {
		folded := table.Fold(column)
		stem := strings.TrimRight(folded, "0123456789")
		isScale := func(scale Scale) bool { return table.Fold(scale.Name) == stem }
		return annotatorColumn.MatchString(folded) || stem != folded && slices.ContainsFunc(s.Scales, isScale)
	})
}

var annotatorColumn = regexp.MustCompile(`^annotator\d+id$`)

func (t items) question(s *Study, source int, rows []int) Question {
	c := t.section
	first := rows[0]
	q := Question{
		Context: t.cells(c.Show, first),
		Cells:   t.cells(s.Columns, first),
		Source:  source,
		Group:   t.cell(c.Group, first),
	}
	for _, row := range rows {
		q.Texts = append(q.Texts, t.cell(c.Text, row))
		if c.System != "" {
			q.Systems = append(q.Systems, t.cell(c.System, row))
		}
	}
	return q
}
