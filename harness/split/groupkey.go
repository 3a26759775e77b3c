package split

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"heldout/harness/content"
)

// groupKey returns what a group is named after: its value without case, spacing, Unicode's composed
// forms and, in a sentence, punctuation. Only a sentence's key has spaces in it.
//
// The key is part of the bundle's format, since it decides the group's name and part. Spellings
// that only content.Plain sees through are joined afterwards, by joinTwins.
func groupKey(value string) string {
	value = spaced(strings.ToLower(norm.NFC.String(value)))
	if !content.HasWords(value, content.SentenceWords) {
		// In an id or a date, 1.2 is not 1-2.
		return strings.Join(strings.Fields(value), "\t")
	}
	return content.OnlyWords(value)
}

// spaced puts a space after each character of the scripts that have none between words.
func spaced(text string) string {
	if !strings.ContainsFunc(text, content.Unspaced) {
		return text
	}
	var b strings.Builder
	for _, c := range text {
		b.WriteRune(c)
		if content.Unspaced(c) {
			b.WriteByte(' ')
		}
	}
	return b.String()
}
