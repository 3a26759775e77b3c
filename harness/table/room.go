package table

import "slices"

// RoomFor returns for how many rows to make room, once so many have come from a file with that SizeHint.
// Blank lines promise rows that never come, so it climbs to the hint in steps, which are long enough
// that little is copied on the way.
func RoomFor(rows, hint int) int {
	const step = 16
	if rows > hint {
		return 2 * rows
	}
	room := hint
	for room/step > rows {
		room /= step
	}
	return room
}

// grown makes room for more cells, as RoomFor says; a hint of 0 is none. append grows a long slice
// by a quarter, which copies it five times over.
func grown(cells []string, more, hint int) []string {
	rows := len(cells) + more
	if rows <= cap(cells) {
		return cells
	}
	return slices.Grow(cells, RoomFor(rows, hint)-len(cells))
}
