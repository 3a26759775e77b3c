package table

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
