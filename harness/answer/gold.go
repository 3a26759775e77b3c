package answer

import (
	"slices"

	"heldout/harness/coded"
)

// AddRows gives a reader some rows, as a column of cells for each heading. It
// calls refused for each row that is no answer, counting from the first of these.
func AddRows(reader Reader, columns [][]string, refused func(row int, err error)) {
	cells := make([]string, len(columns))
	for row := range columns[0] {
		for i, column := range columns {
			cells[i] = column[row]
		}
		if err := reader.Add(cells); err != nil {
			refused(row, err)
		}
	}
}

// GoldReader reads gold answers that come a batch at a time. Where the target
// leaves its labels or scale to the data, it keeps the cells until the last row.
type GoldReader struct {
	target  *Target
	file    File
	refused func(row int, err error)
	rows    int
	// Either reader is set, or kept has a builder for each heading.
	reader Reader
	kept   []*coded.Builder
}

// NewGoldReader returns a reader that calls refused for each row that is no answer.
func NewGoldReader(target *Target, file File, refused func(row int, err error)) *GoldReader {
	g := &GoldReader{target: target, file: file, refused: refused}
	if target.Complete() {
		g.reader = target.Kind().Gold().NewReader(file)
		return g
	}
	for range target.Headings() {
		g.kept = append(g.kept, coded.NewBuilder(file.Rows))
	}
	return g
}

// Add takes a column of cells for each heading.
func (g *GoldReader) Add(columns [][]string) {
	if g.reader != nil {
		AddRows(g.reader, columns, func(row int, err error) { g.refused(g.rows+row, err) })
	}
	for i, builder := range g.kept {
		builder.Add(columns[i])
	}
	g.rows += len(columns[0])
}

// Finish completes the target, and returns the answers.
func (g *GoldReader) Finish() (Column, error) {
	if g.reader != nil {
		return g.reader.Column(), ReviewGold(g.target, g.reader.Column())
	}
	columns := make([]coded.Column, len(g.kept))
	for i, builder := range g.kept {
		columns[i] = builder.Column
	}
	return ReadGold(g.target, g.file, columns, g.refused)
}

// ReadGold is a GoldReader for answers that are all at hand, with a column for each heading.
func ReadGold(target *Target, file File, columns []coded.Column, refused func(row int, err error)) (Column, error) {
	if target.Complete() {
		gold := readColumns(target, file, columns, refused)
		return gold, ReviewGold(target, gold)
	}
	if _, err := target.Infer(columns, file.Numbers); err != nil {
		return nil, err
	}
	return readColumns(target, file, columns, refused), nil
}

func readColumns(target *Target, file File, columns []coded.Column, refused func(row int, err error)) Column {
	if len(columns) == 1 {
		return readDistinct(target, file, columns[0], refused)
	}
	cells := make([][]string, len(columns))
	for i, column := range columns {
		cells[i] = column.Cells()
	}
	reader := target.Kind().Gold().NewReader(file)
	AddRows(reader, cells, refused)
	return reader.Column()
}

// ReviewGold refuses gold answers that are a mistake when taken together.
func ReviewGold(target *Target, gold Column) error {
	reviewer, reviews := target.Kind().Gold().(Reviewer)
	if !reviews {
		return nil
	}
	_, err := reviewer.Review(gold)
	return err
}

// readDistinct reads each different cell once.
func readDistinct(target *Target, file File, column coded.Column, refused func(row int, err error)) Column {
	file.Rows = len(column.Names)
	reader := target.Kind().Gold().NewReader(file)
	errs := make([]error, len(column.Names))
	AddRows(reader, [][]string{column.Names}, func(code int, err error) { errs[code] = err })
	if slices.ContainsFunc(errs, func(err error) bool { return err != nil }) {
		for row, code := range column.Codes {
			if errs[code] != nil {
				refused(row, errs[code])
			}
		}
	}
	return reader.Column().Select(column.Codes)
}
