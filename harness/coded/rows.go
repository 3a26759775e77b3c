package coded

// RowNumbers returns 0 to n-1.
func RowNumbers(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}

// Pick returns the given rows of a column, in the given order. A nil column stays nil.
func Pick[S ~[]T, T any](column S, rows []int32) S {
	if column == nil {
		return nil
	}
	picked := make(S, len(rows))
	for i, row := range rows {
		picked[i] = column[row]
	}
	return picked
}

// RowsBy gathers the rows that are equal in all the columns, in the order in which they first appear.
func RowsBy(columns ...[]string) [][]int {
	together := Of(columns[0])
	for _, cells := range columns[1:] {
		together = Cross(together, Of(cells))
	}
	sets := make([][]int, len(together.Names))
	for row, code := range together.Codes {
		sets[code] = append(sets[code], row)
	}
	return sets
}
