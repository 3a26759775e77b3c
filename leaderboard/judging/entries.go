package judging

import (
	"cmp"
	"maps"
	"slices"

	"heldout/harness"
	"heldout/harness/phrase"
	"heldout/harness/table"
)

// Entries are what the teams of a competition wrote for its private rows.
type Entries struct {
	Rows harness.Dataset
	// Texts holds each team's under its id, in the order of the Rows.
	Texts map[string][]string
}

// systemColumn holds the team, in items that come from a competition.
const systemColumn = "system"

// WithTeamNames returns a competition's study with names in place of the teams' ids. A study stores
// no names, so that it follows a team that is renamed, and keeps nothing of an account that is deleted.
func (s *Study) WithTeamNames(names map[string]string) *Study {
	named := *s
	named.Questions = slices.Clone(s.Questions)
	column := slices.Index(s.Columns, systemColumn)
	for i, q := range named.Questions {
		q.Systems = slices.Clone(q.Systems)
		for side, id := range q.Systems {
			q.Systems[side] = cmp.Or(names[id], id)
		}
		if column >= 0 && q.Systems != nil {
			q.Cells = slices.Clone(q.Cells)
			q.Cells[column] = q.Systems[0]
		}
		named.Questions[i] = q
	}
	return &named
}

// sampleEntries returns a table of items, with the same rows for every team, and names its columns in the section.
func (r Reader) sampleEntries(entries Entries, c *ratingSection) (*table.Table, error) {
	rows := entries.Rows
	c.Source, c.Group, c.System, c.Text = "row_id", "row_group", systemColumn, "generated"
	own := table.Header{c.Source, c.Group, c.System, c.Text}
	if c.Show == nil {
		c.Show = rows.Task.Texts()
	}
	known := slices.DeleteFunc(slices.Sorted(maps.Keys(rows.Columns)), func(name string) bool { return own.Has(name) })

	var faults phrase.Faults
	faults.Unless(c.Rows <= rows.Len(), "rows is %d, and %s has %s; give no more than that",
		c.Rows, c.Competition, phrase.Count(rows.Len(), "private row"))
	faults.Unless(len(entries.Texts) > 0, "no team has a final entry in %s, so there is nothing to rate", c.Competition)
	for _, column := range c.columns() {
		faults.Unless(table.Header(known).Has(column), "the column %q of %s cannot be used in show or by; use %s",
			column, c.Competition, phrase.OneOf(known))
	}
	if err := r.refuse(faults); err != nil {
		return nil, err
	}

	t := table.New(c.Competition, slices.Concat(own, known)...)
	teams := slices.Sorted(maps.Keys(entries.Texts))
	for _, row := range r.Random.Perm(rows.Len())[:c.Rows] {
		for _, team := range teams {
			cells := []string{rows.IDs.At(row), rows.Groups.At(row), team, entries.Texts[team][row]}
			for _, column := range known {
				cells = append(cells, rows.Columns[column].At(row))
			}
			t.Append(0, cells...)
		}
	}
	return t, nil
}
