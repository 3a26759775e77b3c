package metric

import (
	"errors"

	"heldout/harness/answer"
)

// scheme says where spans are, by each word's tag and the tag before it. A span
// runs from a word that starts one over those that continue it, and counts if it then ends properly.
type scheme struct {
	starts, continues, ends func(before, tag answer.Tag) bool
}

// outside stands before and after each sentence.
var outside = answer.Tag{Prefix: 'O'}

func isOpen(tag answer.Tag) bool { return tag.Prefix == 'B' || tag.Prefix == 'I' }

func continuesByI(before, tag answer.Tag) bool {
	return isOpen(before) && tag.Prefix == 'I' && before.Type == tag.Type
}

func continuesByIOrE(before, tag answer.Tag) bool {
	return isOpen(before) && (tag.Prefix == 'I' || tag.Prefix == 'E') && before.Type == tag.Type
}

// lenient is conlleval's and seqeval's usual reading of every scheme: a tag that continues no span starts one.
var lenient = scheme{
	starts:    func(_, tag answer.Tag) bool { return tag != outside },
	continues: continuesByIOrE,
	ends:      func(_, _ answer.Tag) bool { return true },
}

// The schemes of seqeval's strict mode, in which tags that break the scheme make no span.
var (
	strictBIO = scheme{
		starts:    func(_, tag answer.Tag) bool { return tag.Prefix == 'B' },
		continues: continuesByI,
		ends:      func(_, tag answer.Tag) bool { return isOpen(tag) || tag == outside },
	}
	strictBIOES = scheme{
		starts:    func(_, tag answer.Tag) bool { return tag.Prefix == 'B' || tag.Prefix == 'S' },
		continues: continuesByIOrE,
		ends:      func(last, _ answer.Tag) bool { return last.Prefix == 'E' || last.Prefix == 'S' },
	}
	// In IOB1, B only parts two spans of one type.
	strictIOB1 = scheme{
		starts: func(before, tag answer.Tag) bool {
			return tag.Prefix == 'I' || tag.Prefix == 'B' && isOpen(before) && before.Type == tag.Type
		},
		continues: continuesByI,
		ends: func(last, tag answer.Tag) bool {
			strayB := last.Prefix == 'B' && tag.Prefix == 'B' && last.Type != tag.Type
			return !strayB && (isOpen(tag) || tag == outside)
		},
	}
)

// taggedWords is the tags of sentences, end to end.
type taggedWords struct {
	codes []int32
	tags  []answer.Tag
	// ends holds the row after each sentence.
	ends []int32
}

func newTaggedWords(column answer.Column, ends []int32) taggedWords {
	tags := column.(answer.Tags)
	words := taggedWords{codes: tags.Codes, tags: make([]answer.Tag, len(tags.Names)), ends: ends}
	for code, name := range tags.Names {
		words.tags[code], _ = answer.ParseTag(name)
	}
	return words
}

// eachSpan visits the spans in order, each with its first row and the row after its last.
func (w taggedWords) eachSpan(s scheme, visit func(start, end int32)) {
	var first int32
	for _, limit := range w.ends {
		at := func(row int32) answer.Tag {
			if row < first || row >= limit {
				return outside
			}
			return w.tags[w.codes[row]]
		}
		var end int32
		for start := first; start < limit; start = end {
			end = start + 1
			if at(start).Prefix == 'O' || !s.starts(at(start-1), at(start)) {
				continue
			}
			for s.continues(at(end-1), at(end)) {
				end++
			}
			if s.ends(at(end-1), at(end)) {
				visit(start, end)
			}
		}
		first = limit
	}
}

// strictScheme returns the scheme that gold tags are written in. seqeval has to be
// told of IOB1, which is taken here if more spans begin with I than with B.
func (w taggedWords) strictScheme() (scheme, error) {
	begins := map[byte]int{}
	closed := false
	w.eachSpan(lenient, func(start, end int32) {
		begins[w.tags[w.codes[start]].Prefix]++
		closed = closed || !isOpen(w.tags[w.codes[end-1]])
	})
	switch {
	case closed && begins['B']+begins['S'] == 0:
		return scheme{}, errors.New("the answers are in none of BIO, IOB1 and BIOES; leave out strict=true")
	case closed:
		return strictBIOES, nil
	case begins['I'] > begins['B']:
		return strictIOB1, nil
	}
	return strictBIO, nil
}

// sentenceEnds returns the row after each run of rows with one sentence.
func sentenceEnds(sentences []int32) []int32 {
	var ends []int32
	for row, sentence := range sentences {
		if row+1 == len(sentences) || sentences[row+1] != sentence {
			ends = append(ends, int32(row+1))
		}
	}
	return ends
}
