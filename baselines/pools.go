package baselines

import (
	"maps"
	"slices"
	"strings"

	"heldout/baselines/learn/quality"
	"heldout/harness"
)

// pooled is the distinct candidates of some rows, gathered by their sources.
// They are numbered in sorted order, so that the order of rows and columns changes nothing.
type pooled struct {
	pools []quality.Pool
	count int
	// numbers holds, for each column of candidates, each row's candidate.
	numbers [][]int
}

func poolCandidates(data harness.Dataset) pooled {
	roles := data.Task.Roles
	rowsOf := map[string][]int{}
	for row := range data.Len() {
		sources := strings.Join(cells(data, roles.Sources, row), "\x00")
		rowsOf[sources] = append(rowsOf[sources], row)
	}
	var p pooled
	for range roles.Candidates {
		p.numbers = append(p.numbers, make([]int, data.Len()))
	}
	for _, sources := range slices.Sorted(maps.Keys(rowsOf)) {
		rows := rowsOf[sources]
		var candidates []string
		for _, row := range rows {
			candidates = append(candidates, cells(data, roles.Candidates, row)...)
		}
		slices.Sort(candidates)
		candidates = slices.Compact(candidates)
		for _, row := range rows {
			for column, name := range roles.Candidates {
				place, _ := slices.BinarySearch(candidates, data.Columns[name].At(row))
				p.numbers[column][row] = p.count + place
			}
		}
		p.pools = append(p.pools, quality.Pool{Sources: cells(data, roles.Sources, rows[0]), Candidates: candidates})
		p.count += len(candidates)
	}
	return p
}

func cells(data harness.Dataset, columns []string, row int) []string {
	texts := make([]string, len(columns))
	for i, column := range columns {
		texts[i] = data.Columns[column].At(row)
	}
	return texts
}
