package submissions

import (
	"slices"
	"strings"

	"heldout/harness"
	"heldout/harness/coded"
	"heldout/harness/phrase"
	"heldout/harness/table"
)

// takeWords reads the tags of words that stand in the sheet's order.
func (f *filler) takeWords(each eachWord, withWords bool) error {
	f.answers = f.newReader(table.Numbers{}, f.sheet.Len())
	o, err := f.inOrder(withWords)
	if err != nil {
		return err
	}
	tag := make([]string, 1)
	err = each(func(w table.TaggedWord) error {
		if o.firstDiffers(w.Word) {
			if err := o.allowRewording(each); err != nil {
				return err
			}
		}
		tag[0] = w.Tag
		return o.add(w.Word, tag, w.Line)
	})
	if err != nil {
		return err
	}
	return o.finish("word")
}

// eachWord visits the words of a file. It can do so again, so that they need not be kept.
type eachWord func(visit func(table.TaggedWord) error) error

// allowRewording stops the check of each word, with a note, for a system that respelt some and moved none.
func (o *ordered) allowRewording(each eachWord) error {
	words := make([]table.TaggedWord, 0, o.words.Len())
	err := each(func(w table.TaggedWord) error {
		words = append(words, w)
		return o.tooMany(len(words), w.Line)
	})
	if err != nil || len(words) != o.words.Len() {
		return err
	}
	var changed []int
	for row, w := range words {
		if !sameWord(w.Word, o.words.At(row)) {
			changed = append(changed, row)
		}
	}
	if changed == nil {
		return nil
	}
	test, err := o.sheet.Inputs()
	if err != nil || !onlyReworded(words, o.words.Cells(), test.Sentences()) {
		return err
	}
	first := words[changed[0]]
	o.notef("%s differs from %s in %s of %s, first on line %d (%s for %s); "+
		"every sentence has the right length, so the tags were matched by position",
		o.file, o.sheet.Rows(), phrase.Thousands(len(changed)), phrase.Count(len(words), "word"),
		first.Line, table.Quote(first.Word), table.Quote(o.words.At(changed[0])))
	o.words = coded.Column{}
	return nil
}

// onlyReworded reports whether a file has the test's sentences, each in its
// place and of its length, with most words as they were and none moved.
func onlyReworded(words []table.TaggedWord, original []string, sentences []harness.Span) bool {
	// A shorter sentence may be all addresses and abbreviations.
	const longSentence = 5
	known := map[string]bool{}
	for _, s := range sentences {
		known[strings.Join(original[s.Start:s.End], " ")] = true
	}
	allChanged := 0
	for place, s := range sentences {
		if words[s.Start].Sentence != place || words[s.End-1].Sentence != place {
			return false
		}
		given := make([]string, 0, s.End-s.Start)
		for _, w := range words[s.Start:s.End] {
			given = append(given, w.Word)
		}
		changed, moved := compareWords(given, original[s.Start:s.End])
		isAnother := known[strings.Join(given, " ")] || len(given) >= longSentence && 4*changed > 3*len(given)
		if moved || changed > 0 && isAnother {
			return false
		}
		allChanged += changed
	}
	return 5*allChanged <= len(words)
}

// compareWords counts the words that differ in more than case, and says whether one has left its place for another.
func compareWords(given, original []string) (changed int, moved bool) {
	var come []string
	gone := map[string]bool{}
	for i, word := range given {
		if !sameWord(strings.ToLower(word), strings.ToLower(original[i])) {
			come = append(come, strings.ToLower(word))
			gone[strings.ToLower(original[i])] = true
		}
	}
	return len(come), slices.ContainsFunc(come, func(word string) bool { return gone[word] })
}
