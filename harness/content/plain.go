// Package content says when two texts are the same text, written in two ways.
//
// A copy of a row seldom matches byte for byte: its case, spacing, punctuation
// or markup may differ. [Plain] reduces a text to a form without those
// differences, and [NewColumn] numbers a column's cells by that form. [Twins]
// finds the rows that are the same in every column, unless they could be so by
// chance. [EachNearPair] finds texts that share most of their words, by MinHash,
// which avoids comparing every pair.
//
// What a repeat means is left to the split, the audit and the host.
package content

import (
	"html"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// tag matches an element's start or end, but not "a < b" or "a<b and c>d".
var tag = regexp.MustCompile(`</?[a-zA-Z][\w:-]*(\s+[\w:-]+\s*=[^<>]*)?\s*/?>`)

// Plain returns a text without the differences that do not make it another:
// Unicode's compatibility forms, case, markup, invisible characters, spacing
// and the punctuation among words. One space parts the words that are left. In
// scripts that are written without spaces, each character counts as a word.
//
// Punctuation stays before a digit and in a text of one word, since 1.2 is not 1-2 and C# is not C.
func Plain(text string) string {
	if strings.Contains(text, "&") {
		text = html.UnescapeString(text)
	}
	text = fold(text)
	if strings.Contains(text, "<") {
		// A text of nothing but a tag, such as <unk>, is that tag.
		if bare := tag.ReplaceAllString(text, " "); strings.TrimSpace(bare) != "" {
			text = bare
		}
	}
	if HasWords(text, 2) {
		text = withoutPunctuation(text)
	}
	return SingleSpaced(text, unicode.IsSpace)
}

// HasWords reports whether at least so many of a text's fields have a letter.
func HasWords(text string, atLeast int) bool {
	words := 0
	for field := range strings.FieldsSeq(text) {
		if strings.ContainsFunc(field, unicode.IsLetter) {
			words++
		}
		if words >= atLeast {
			return true
		}
	}
	return false
}

// SingleSpaced returns a text's fields with one space between them. A text that is so already is not copied.
// No letter or digit may part fields.
func SingleSpaced(text string, partsFields func(rune) bool) string {
	joined := make([]byte, 0, 256)
	parted := false
	for _, c := range text {
		if !isLowerOrDigit(c) && partsFields(c) {
			parted = len(joined) > 0
			continue
		}
		if parted {
			joined = append(joined, ' ')
			parted = false
		}
		joined = utf8.AppendRune(joined, c)
	}
	if string(joined) == text {
		return text
	}
	return string(joined)
}

// isLowerOrDigit settles most characters of most texts without a look at Unicode's tables.
func isLowerOrDigit(c rune) bool { return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' }

// fold follows Unicode's NFKC_Casefold, and sets apart the characters of unspaced scripts.
func fold(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	// Invisible characters go first, since one may stand between a letter and its accent.
	text = norm.NFKC.String(strings.Map(visible, text))
	if folded := cases.Fold().String(text); folded != text {
		text = norm.NFKC.String(folded)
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

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func visible(c rune) rune {
	if c >= utf8.RuneSelf &&
		unicode.In(c, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
		return -1
	}
	return c
}

// Unspaced reports whether a character's script has no spaces between its words.
func Unspaced(c rune) bool {
	const firstThai = 0xe00 // no such script comes earlier
	return c >= firstThai && unicode.In(c,
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

func withoutPunctuation(text string) string {
	var kept strings.Builder
	copied := 0
	for at, c := range text {
		if isLowerOrDigit(c) || c != '|' && !unicode.IsPunct(c) {
			continue
		}
		end := at + utf8.RuneLen(c)
		if next, _ := utf8.DecodeRuneInString(text[end:]); !unicode.IsDigit(next) {
			kept.Grow(len(text) - copied)
			kept.WriteString(text[copied:at])
			kept.WriteByte(' ')
			copied = end
		}
	}
	if copied == 0 {
		return text
	}
	kept.WriteString(text[copied:])
	return kept.String()
}
