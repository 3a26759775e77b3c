package overlap

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// Tokeniser appends the words of a text.
type Tokeniser func(tokens []string, text string) []string

// Lowered returns a tokeniser that first puts the text in lower case.
func (t Tokeniser) Lowered() Tokeniser {
	return func(tokens []string, text string) []string { return t(tokens, lower(text)) }
}

// lower equals Python's str.lower, which differs from Go's in two letters.
func lower(text string) string {
	// strings.ToLower branches on each capital, which takes twice as long as a table for English.
	lowered := append(make([]byte, 0, 512), text...)
	var allBits byte
	for i, c := range lowered {
		allBits |= c
		lowered[i] = lowerASCII[c%utf8.RuneSelf]
	}
	if allBits < utf8.RuneSelf {
		return string(lowered)
	}
	if strings.Contains(text, "Σ") || strings.Contains(text, "İ") {
		return cases.Lower(language.Und).String(text)
	}
	return strings.ToLower(text)
}

var lowerASCII = func() (table [utf8.RuneSelf]byte) {
	for c := range table {
		table[c] = byte(unicode.ToLower(rune(c)))
	}
	return table
}()

// isSpace follows Python, which also splits at the four ASCII separators.
func isSpace(r rune) bool { return unicode.IsSpace(r) || r >= 0x1c && r <= 0x1f }

// isPunctuation is Python's string.punctuation.
func isPunctuation(r rune) bool {
	return r < utf8.RuneSelf && (unicode.IsPunct(r) || unicode.IsSymbol(r))
}

// role is what a character does to the words round it.
type role uint8

const (
	letter role = iota
	digit
	// A gap parts words, and is left out.
	gap
	// A loner is always a word of its own.
	loner
	// A stop is a word of its own, except inside a number.
	stop
	// A dash is a word of its own after a digit.
	dash
)

// splitter cuts a text into words by the roles of its characters, in one pass.
type splitter struct {
	roleOf func(r rune) role
	ascii  [utf8.RuneSelf]role
	// edge is what a stop takes the two ends of the text for. They are digits where NIST's patterns get no padding.
	edge role
}

// splitBy returns a tokeniser for which white space is always a gap.
func splitBy(edge role, roleOf func(r rune) role) Tokeniser {
	s := &splitter{edge: edge}
	s.roleOf = func(r rune) role {
		if isSpace(r) {
			return gap
		}
		return roleOf(r)
	}
	for r := range s.ascii {
		s.ascii[r] = s.roleOf(rune(r))
	}
	return s.split
}

// first returns the role and the size of a text's first character.
func (s *splitter) first(text string) (role, int) {
	if text == "" {
		return s.edge, 0
	}
	if text[0] < utf8.RuneSelf {
		return s.ascii[text[0]], 1
	}
	r, size := utf8.DecodeRuneInString(text)
	return s.roleOf(r), size
}

func (s *splitter) split(tokens []string, text string) []string {
	start, before := 0, s.edge
	// NIST's pattern for a stop takes the character before it too, so of several stops it sees every other one.
	taken := false
	for at := 0; at < len(text); {
		own, size := s.first(text[at:])
		end := at + size
		// Further letters change nothing, and most characters are those.
		for own == letter && end < len(text) && text[end] < utf8.RuneSelf && s.ascii[text[end]] == letter {
			end++
		}
		// And most words end at a space.
		if own == letter && end < len(text) && text[end] == ' ' {
			tokens = append(tokens, text[start:end])
			at, start = end+1, end+1
			before, taken = gap, false
			continue
		}
		alone := own == loner || own == dash && before == digit && at > 0
		taken = own == stop && before != digit && !taken
		if own == stop {
			after, _ := s.first(text[end:])
			alone = taken || after != digit
		}
		if alone || own == gap {
			if start < at {
				tokens = append(tokens, text[start:at])
			}
			start = end
		}
		if alone {
			tokens = append(tokens, text[at:end])
		}
		at, before = end, own
	}
	if start < len(text) {
		tokens = append(tokens, text[start:])
	}
	return tokens
}

var splitAtSpaces = splitBy(gap, func(rune) role { return letter })
