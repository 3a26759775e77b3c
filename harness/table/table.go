package table

import "slices"

// Table is a whole file in memory, stored by column.
type Table struct {
	Name   string
	Header Header
	Numbers

	columns [][]string
	rows    int
	lines   LineNumbers
}

// New returns an empty table, for an importer that derives rows from a file of that name.
func New(name string, header ...string) *Table {
	return &Table{Name: name, Header: header, columns: make([][]string, len(header))}
}

// Load reads every named column of the table whose header has the required ones.
func Load(src Source, required ...string) (*Table, error) {
	r, err := Open(src, required...)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	// A name that stands twice only matters where it is asked for.
	others := slices.DeleteFunc(r.Header.Named(), func(name string) bool {
		sameColumn := func(other string) bool { return r.Header.Index(other) == r.Header.Index(name) }
		return r.Header.repeats(name) || slices.ContainsFunc(required, sameColumn)
	})
	if len(required) > 0 {
		r.unneeded = others
	}
	names := slices.Concat(required, others)
	slices.SortStableFunc(names, func(a, b string) int { return r.Header.Index(a) - r.Header.Index(b) })
	return r.Load(slices.Compact(names)...)
}

// Load reads the named columns. The table's header spells them as the file does.
func (r *Reader) Load(names ...string) (*Table, error) {
	t := New(r.Name, make(Header, len(names))...)
	t.Numbers = r.Numbers
	var problems Problems
	err := r.Each(names, &problems, func(batch *Batch) error {
		for i, cells := range batch.Columns {
			t.columns[i] = append(grown(t.columns[i], len(cells), r.SizeHint), cells...)
		}
		for _, line := range batch.Lines {
			t.addLine(line)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if t.Len() == 0 {
		return nil, Errorf(r.Name, r.HeaderLine, "there are no rows below the header; add some")
	}
	for i, name := range names {
		t.Header[i] = r.Header[r.Header.Index(name)]
	}
	return t, problems.Err()
}

// Append adds a row that comes from a line of the file.
func (t *Table) Append(line int, cells ...string) {
	for i, cell := range cells {
		t.columns[i] = append(grown(t.columns[i], 1, 0), cell)
	}
	t.addLine(line)
}

func (t *Table) addLine(line int) {
	t.lines.Add(t.rows, line)
	t.rows++
}

// Set puts in a column, in place of any with that name.
func (t *Table) Set(name string, cells []string) {
	if i := t.Header.Index(name); i >= 0 {
		t.columns[i] = cells
	} else {
		t.Header = append(t.Header, name)
		t.columns = append(t.columns, cells)
	}
}

// Keep lets go of the cells of all other columns, which in a long file take much memory.
func (t *Table) Keep(names []string) {
	kept := make([][]string, len(t.columns))
	for _, name := range names {
		if i := t.Header.Index(name); i >= 0 {
			kept[i] = t.columns[i]
		}
	}
	t.columns = kept
}

// Len returns the number of rows.
func (t *Table) Len() int { return t.rows }

// Line returns the line on which a row starts.
func (t *Table) Line(row int) int { return t.lines.At(row) }

// Column returns the cells of a column, or nil if there is none of that name.
func (t *Table) Column(name string) []string {
	if i := t.Header.Index(name); i >= 0 {
		return t.columns[i]
	}
	return nil
}
