package table

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/width"
)

// Numbers reads the cells of one file as numbers. It remembers how they were
// spelt, because 1.234 is in doubt once another cell says 0,5.
type Numbers struct {
	// DecimalComma says that 1,234 is no thousand, as in a file with semicolons.
	DecimalComma bool
	// Small says that no number reaches a thousand, which leaves none in doubt.
	Small bool

	// Each holds a cell of its kind, to show in a message.
	sureComma, surePoint, unsureComma, unsurePoint string

	// classes holds the names of the classes of each of classColumns, and classNumbers the number of each name.
	classColumns Header
	classes      [][]string
	classNumbers map[string]int
}

// ErrNoNumber is wrapped by the error for a cell that is no number in any spelling.
var ErrNoNumber = errors.New("is not a number")

// grouped matches a number whose digits may stand in threes, and captures the
// mark between them and the one before the decimals.
var grouped = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:([.,' \x{a0}\x{202f}’])\d{3})+(?:([.,])\d+)?$`)
})

// Number reads a cell. TRUE is 1 and FALSE is 0, and the name of a class is
// the number that the file stores for it. An empty cell, NaN and
// infinity are errors, which give the value and the remedy.
func (n *Numbers) Number(cell string) (float64, error) {
	value, point, isPlain := plainDecimal(cell)
	var err error
	if isPlain {
		n.notePointAt(cell, point)
	} else if value, err = strconv.ParseFloat(cell, 64); err == nil {
		n.notePoint(cell)
	} else if value, err = n.asTyped(cell); err != nil {
		return 0, err
	}
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return 0, fmt.Errorf("%s is not a finite number; give one", Quote(cell))
	case n.Small:
	case n.unsurePoint != "" && n.sureComma != "":
		return 0, n.mixed(n.unsurePoint, n.sureComma)
	case n.unsureComma != "" && n.surePoint != "":
		return 0, n.mixed(n.unsureComma, n.surePoint)
	}
	return value, nil
}

func (n *Numbers) mixed(unsure, sure string) error {
	n.unsureComma, n.unsurePoint = "", ""
	return fmt.Errorf("beside %s, the mark in %s may set off thousands or decimals; "+
		"write all numbers with a decimal point and no other mark", Quote(sure), Quote(unsure))
}

func (n *Numbers) notePoint(cell string) { n.notePointAt(cell, strings.IndexByte(cell, '.')) }

func (n *Numbers) notePointAt(cell string, point int) {
	switch {
	case point < 0:
	case mayGroup(cell, point):
		n.unsurePoint = cell
	default:
		n.surePoint = cell
	}
}

// mayGroup reports whether the only mark in a number could stand before three digits of a thousand.
func mayGroup(cell string, mark int) bool {
	if len(cell)-mark != 4 {
		return false
	}
	whole := strings.TrimLeft(cell[:mark], "+-")
	return len(whole) >= 1 && len(whole) <= 3 && whole[0] != '0'
}

// asTyped reads the spellings that strconv does not.
func (n *Numbers) asTyped(cell string) (float64, error) {
	if number, isClass := n.classNumbers[cell]; isClass && number != severalNumbers {
		return float64(number), nil
	}
	switch {
	case cell == "":
		return 0, errors.New("the cell is empty; give a number")
	case strings.EqualFold(cell, "true"):
		return 1, nil
	case strings.EqualFold(cell, "false"):
		return 0, nil
	}
	plain := strings.Replace(width.Fold.String(cell), "−", "-", 1)
	comma := strings.IndexByte(plain, ',')
	if value, err := strconv.ParseFloat(strings.Replace(plain, ",", ".", 1), 64); err == nil {
		switch {
		case comma < 0:
			n.notePoint(plain)
		case !mayGroup(plain, comma):
			n.sureComma = cell
		case n.DecimalComma || n.Small || n.sureComma != "":
			n.unsureComma = cell
		default:
			return 0, fmt.Errorf("the comma in %s may set off thousands or decimals; write %s or %s",
				Quote(cell), strings.Replace(plain, ",", "", 1), strings.Replace(plain, ",", ".", 1))
		}
		return value, nil
	}
	if marks := grouped().FindStringSubmatch(plain); marks != nil && marks[1] != marks[2] {
		plain = strings.Replace(strings.ReplaceAll(plain, marks[1], ""), ",", ".", 1)
		if value, err := strconv.ParseFloat(plain, 64); err == nil {
			if marks[1] == "." || marks[2] == "," {
				n.sureComma = cell
			}
			return value, nil
		}
	}
	return 0, fmt.Errorf("%s %w; write one such as 2 or 2.5", Quote(cell), ErrNoNumber)
}
