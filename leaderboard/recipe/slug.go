package recipe

import (
	"cmp"
	"path"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"heldout/harness/table"
	"heldout/leaderboard"
)

// Slug suggests an address for the competition: its title, or else the name of its file or of its target.
// It is empty if none of them has a word in Latin letters, and the organiser must then choose one.
func (c Choices) Slug() string {
	slug := cmp.Or(latinSlug(c.Title), latinSlug(c.FileName))
	if slug == "" && latinSlug(c.Target) != "" {
		return latinSlug("predict " + c.Target)
	}
	return slug
}

// TaskName is what the task file and the bundle are called.
func (c Choices) TaskName() string { return cmp.Or(c.Slug(), "task") }

// latinSlug joins a name's Latin words and its numbers, without their accents. Numbers alone make no slug.
func latinSlug(name string) string {
	const longest, letters = 40, "abcdefghijklmnopqrstuvwxyz"
	unaccented := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(leaderboard.NameKey(name)))
	words := strings.FieldsFunc(unaccented, func(r rune) bool {
		return !strings.ContainsRune(letters+"0123456789", r)
	})
	slug := strings.Join(words, "-")
	if !strings.ContainsAny(slug, letters) {
		return ""
	}
	return strings.TrimSuffix(slug[:min(len(slug), longest)], "-")
}

// tellingName returns a file's name without its endings, or "" if that would fit any data.
func tellingName(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	if (table.Header{"train", "data", "labelled", "labeled", "all"}).Has(name) {
		return ""
	}
	return name
}
