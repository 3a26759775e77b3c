package content

import (
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
)

// traits are what Unicode's tables say of a character, with a bit for each.
type traits uint32

const (
	// lookedUp tells a character with no traits from one that has not been met yet.
	lookedUp traits = 1 << iota
	beyondASCII
	capitalASCII
	// folding marks the other characters that case folding changes.
	folding
	invisible
	unspaced
	punctuation
	space
)

// knownTraits remembers those of each character that has been met, since searching the tables is slow.
// Only the pages that are touched take memory.
var knownTraits [unicode.MaxRune + 1]atomic.Uint32

func traitsOf(c rune) traits {
	if known := knownTraits[c].Load(); known != 0 {
		return traits(known)
	}
	return lookUpTraits(c)
}

func lookUpTraits(c rune) traits {
	isASCII := c < utf8.RuneSelf
	found := lookedUp
	add := func(trait traits, holds bool) {
		if holds {
			found |= trait
		}
	}
	add(beyondASCII, !isASCII)
	add(capitalASCII, isASCII && unicode.IsUpper(c))
	add(folding, !isASCII && cases.Fold().String(string(c)) != string(c))
	add(invisible, unicode.In(c, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point))
	add(unspaced, unicode.In(c,
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
	add(punctuation, c == '|' || unicode.IsPunct(c))
	add(space, unicode.IsSpace(c))
	knownTraits[c].Store(uint32(found))
	return found
}

// traitsIn returns the traits that any character of a text has.
func traitsIn(text string) (found traits) {
	for _, c := range text {
		found |= traitsOf(c)
	}
	return found
}

// Unspaced reports whether a character's script has no spaces between its words.
func Unspaced(c rune) bool { return traitsOf(c)&unspaced != 0 }
