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
	return singleSpaced(text, space)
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

// OnlyWords returns a text's words with one space between them, and none of its punctuation.
func OnlyWords(text string) string { return singleSpaced(text, space|punctuation) }

// singleSpaced returns a text's fields with one space between them. A text that is so already is not copied.
func singleSpaced(text string, partsFields traits) string {
	joined := make([]byte, 0, 512)
	addField := func(field string) {
		if field != "" && len(joined) > 0 {
			joined = append(joined, ' ')
		}
		joined = append(joined, field...)
	}
	start := 0
	for at, c := range text {
		if traitsOf(c)&partsFields != 0 {
			addField(text[start:at])
			start = at + utf8.RuneLen(c)
		}
	}
	addField(text[start:])
	if string(joined) == text {
		return text
	}
	return string(joined)
}

func withoutPunctuation(text string) string {
	var kept strings.Builder
	copied := 0
	for at, c := range text {
		if traitsOf(c)&punctuation == 0 {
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
