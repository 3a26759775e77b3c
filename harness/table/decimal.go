package table

// A float64 holds any whole number of exactDigits exactly, and these powers of ten too.
const exactDigits = 15

var powersOfTen = [exactDigits + 1]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
}

// plainDecimal reads a cell like 3 or -0.25, as most numbers are written, and says where its point is, or -1.
// One division of two exact numbers rounds as strconv.ParseFloat does, in a third of the time.
func plainDecimal(cell string) (value float64, point int, isPlain bool) {
	start := 0
	if cell != "" && cell[0] == '-' {
		start = 1
	}
	point = -1
	digits, whole := len(cell)-start, int64(0)
	if digits > exactDigits+len(".") {
		return 0, 0, false
	}
	for at := start; at < len(cell); at++ {
		switch digit := cell[at] - '0'; {
		case digit <= 9:
			whole = 10*whole + int64(digit)
		case cell[at] == '.' && point < 0:
			point = at
			digits--
		default:
			return 0, 0, false
		}
	}
	if digits == 0 || digits > exactDigits {
		return 0, 0, false
	}
	// A product, since a branch on the sign would be as good as random.
	value = float64(1-2*start) * float64(whole)
	if point >= 0 {
		value /= powersOfTen[len(cell)-point-1]
	}
	return value, point, true
}
