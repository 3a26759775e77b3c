package coded

// Scattered returns zeros for a large table that is read and written in no order. It writes to each page of memory,
// since one that is read first costs the kernel a second fault, and an interruption of the other cores.
func Scattered[T int32 | uint64](length int) []T {
	const perPage = 512
	table := make([]T, length)
	for i := 0; i < length; i += perPage {
		table[i] = 0
	}
	return table
}
