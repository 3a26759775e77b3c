package content

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// fold follows Unicode's NFKC_Casefold, and sets apart the characters of unspaced scripts.
// It leaves out each step that would change no character, since most texts need few of them.
func fold(text string) string {
	found := traitsIn(text)
	if found&beyondASCII == 0 {
		return strings.ToLower(text)
	}
	// Invisible characters go first, since one may stand between a letter and its accent.
	if found&(invisible|capitalASCII) != 0 {
		text = strings.Map(visibleAndLower, text)
		found &^= capitalASCII
	}
	if composed := norm.NFKC.String(text); composed != text {
		text, found = composed, traitsIn(composed)
	}
	if found&(folding|capitalASCII) != 0 {
		text = norm.NFKC.String(cases.Fold().String(text))
		found = traitsIn(text)
	}
	if found&unspaced == 0 {
		return text
	}
	var spaced strings.Builder
	for _, c := range text {
		if Unspaced(c) {
			spaced.WriteByte(' ')
			spaced.WriteRune(c)
			spaced.WriteByte(' ')
		} else {
			spaced.WriteRune(c)
		}
	}
	return spaced.String()
}

func visibleAndLower(c rune) rune {
	switch own := traitsOf(c); {
	case own&invisible != 0:
		return -1
	case own&capitalASCII != 0:
		return unicode.ToLower(c)
	}
	return c
}
