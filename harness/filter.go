package harness

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"heldout/harness/answer"
	"heldout/harness/phrase"
	"heldout/harness/table"
)

// Filter picks rows by their values, written as COLUMN=VALUE. A row must have
// one of the values in each column that is named. Case and spacing do not matter.
type Filter map[string][]string

// ParseFilter reads conditions such as lang=Tamil.
func ParseFilter(conditions []string) (Filter, error) {
	filter := Filter{}
	for _, condition := range conditions {
		column, value, found := strings.Cut(condition, "=")
		column = table.Fold(column)
		if !found || column == "" {
			return nil, fmt.Errorf("%q is no condition; write COLUMN=VALUE, as in lang=Tamil", condition)
		}
		filter[column] = append(filter[column], value)
	}
	return filter, nil
}

// Match reports, for each row, whether the filter picks it. It refuses a value that no row has.
func (f Filter) Match(d Dataset) ([]bool, error) {
	picked := slices.Repeat([]bool{true}, d.Len())
	header := table.Header(slices.Sorted(maps.Keys(d.Columns)))
	for _, name := range slices.Sorted(maps.Keys(f)) {
		i := header.Index(name)
		if i < 0 {
			return nil, fmt.Errorf("the rows have no column %q; use %s", name, phrase.OneOf(header))
		}
		column := d.Columns[header[i]]
		wanted := make([]bool, len(column.Names))
		for _, value := range f[name] {
			values := []string{value}
			if !table.Header(column.Names).Has(value) {
				values = strings.Split(value, ",")
			}
			for _, value := range values {
				if !markAlike(column.Names, value, wanted) {
					return nil, fmt.Errorf(
						"no row has %s=%s; use %s",
						header[i],
						value,
						phrase.OneOf(slices.Sorted(slices.Values(column.Names))),
					)
				}
			}
		}
		for row, code := range column.Codes {
			picked[row] = picked[row] && wanted[code]
		}
	}
	if !slices.Contains(picked, true) {
		return nil, fmt.Errorf("no row meets the conditions on all of %s; drop one",
			strings.Join(slices.Sorted(maps.Keys(f)), " and "))
	}
	return picked, nil
}

func markAlike(names []string, value string, marks []bool) (found bool) {
	key := answer.LabelKey(strings.TrimSpace(value))
	for code, name := range names {
		if answer.LabelKey(name) == key {
			marks[code], found = true, true
		}
	}
	return found
}

// Apply returns the rows that the filter picks.
func (f Filter) Apply(d Dataset) (Dataset, error) {
	if len(f) == 0 {
		return d, nil
	}
	picked, err := f.Match(d)
	var rows []int32
	for row, is := range picked {
		if is {
			rows = append(rows, int32(row))
		}
	}
	return d.Select(rows), err
}
