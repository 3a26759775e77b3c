package content

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"heldout/harness/coded"
	"heldout/harness/parallel"

	"github.com/cespare/xxhash/v2"
)

// SentenceWords is how many words make a text a sentence, and not a name or a phrase.
const SentenceWords = 4

// Value is what the cells of a column that have one plain form share.
type Value struct {
	// Key is a hash of the plain form, or 0 for an empty cell. The numbers 7 and 7.0 have one key.
	Key uint64
	// Cell is the first of the cells, as it was written.
	Cell string
	// Plain is its plain form.
	Plain string
	// Words is the length of the text, in which two characters of an unspaced script make a word.
	Words int
	// Rows counts the cells.
	Rows int
}

// Column is a column of cells, sorted into values by their content.
type Column struct {
	Values []Value
	// Codes holds, for each row, an index into Values.
	Codes []int32
}

// NewColumn reads cells.
func NewColumn(cells coded.Column) Column {
	values := parallel.Map(cells.Names, NewValue)
	column := Column{Values: values, Codes: cells.Codes}
	keys := make([]uint64, len(values))
	for name, value := range values {
		keys[name] = value.Key
	}
	if plain := coded.OfKeys(keys); plain.Distinct() < len(values) {
		column.Values = coded.Pick(values, plain.Firsts)
		column.Codes = coded.Pick(plain.Codes, cells.Codes)
	}
	for _, code := range column.Codes {
		column.Values[code].Rows++
	}
	return column
}

// At returns a row's value.
func (c Column) At(row int) Value { return c.Values[c.Codes[row]] }

// IsCategory reports whether the column has so few values that rows share them by chance.
func (c Column) IsCategory() bool { return fewValues(len(c.Values), len(c.Codes)) }

func fewValues(values, rows int) bool {
	const handful, many = 12, 100
	if values <= handful {
		return 3*values <= rows
	}
	return 8*values <= rows && (values <= many || values*values <= rows)
}

// NewValue reads one cell.
func NewValue(cell string) Value {
	plain := Plain(cell)
	if plain == "" {
		return Value{Cell: cell}
	}
	halves := 0
	for word := range strings.SplitSeq(plain, " ") {
		first, _ := utf8.DecodeRuneInString(word)
		if Unspaced(first) {
			halves++
		} else if strings.ContainsFunc(word, unicode.IsLetter) {
			halves += 2
		}
	}
	return Value{Key: keyOf(plain), Cell: cell, Plain: plain, Words: halves / 2}
}

func keyOf(plain string) uint64 {
	// Whole numbers stay as they are written, since a long id does not fit in a float.
	if len(plain) <= 32 && strings.ContainsAny(plain, ".e") && strings.ContainsAny(plain[:1], "+-.0123456789") {
		number, err := strconv.ParseFloat(plain, 64)
		if err == nil && !math.IsInf(number, 0) {
			plain = strconv.FormatFloat(number, 'f', -1, 64)
		}
	}
	return xxhash.Sum64String(plain)
}
