package answer

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"heldout/harness/coded"
	"heldout/harness/parallel"
	"heldout/harness/phrase"
	"heldout/harness/table"
)

// Spans is the type of an answer that is a word's tag in BIO, IOB1 or BIOES, such
// as B-PER. The tags of a sentence together mark its spans. Its column is Tags.
//
// The target's Labels are the tags that participants are told of. They are no
// limit: hidden rows may have a further type of span, and so may a prediction.
const Spans = "spans"

func init() { register(Shape{Type: Spans}, func(target *Target) Kind { return spans{target} }) }

// Outside is the tag of a word that is in no span.
const Outside = "O"

// Tag is a word's place in a span.
type Tag struct {
	// Prefix is B for a span's beginning, I for its inside, E for its end, S for a span of a single word, or O.
	Prefix byte
	// Type is the span's. It is "_", as in seqeval, where the tag is only a prefix.
	Type string
}

// ParseTag reads a tag such as B-PER.
func ParseTag(cell string) (tag Tag, isTag bool) {
	prefix, name, typed := strings.Cut(cell, "-")
	switch {
	case cell == Outside:
		return Tag{Prefix: 'O'}, true
	case len(prefix) != 1 || !strings.ContainsAny(prefix, "BIES"):
		return Tag{}, false
	case !typed:
		return Tag{prefix[0], "_"}, true
	}
	// A second tag in the cell, as in "B-PER I-PER", must not pass for part of a type.
	oneWord := name != "" && !strings.ContainsAny(name, " \t,") && strings.Trim(name, "-") == name
	return Tag{prefix[0], name}, oneWord
}

// SpanTypes returns the types that some tags have, in order.
func SpanTypes(tags []string) []string {
	var types []string
	for _, cell := range tags {
		if tag, isTag := ParseTag(cell); isTag && cell != Outside {
			types = append(types, tag.Type)
		}
	}
	slices.Sort(types)
	return slices.Compact(types)
}

// LookLikeSpans reports whether some labels are the tags of spans, whatever their task calls them.
func LookLikeSpans(labels []string) bool {
	opening := func(label string) bool { return strings.HasPrefix(label, "B-") || strings.HasPrefix(label, "I-") }
	inScheme := func(label string) bool { return label == Outside || len(label) > 2 && label[1] == '-' }
	return slices.ContainsFunc(labels, opening) &&
		!slices.ContainsFunc(labels, func(label string) bool { return !inScheme(label) })
}

// Tags is a column with a tag for each word. Each column has a list of tags of its own.
type Tags struct{ coded.Column }

// Select implements Column.
func (t Tags) Select(rows []int32) Column {
	return Tags{coded.Column{Codes: coded.Pick(t.Codes, rows), Names: t.Names}}
}

// Append implements Column.
func (t Tags) Append(other Column) Column { return Tags{coded.Join(t.Column, other.(Tags).Column)} }

// Digest implements Column.
func (t Tags) Digest(row int) uint64 { return xxhash.Sum64String(t.At(row)) }

// Spanner is a Kind whose gold answers and predictions are Tags, which mean nothing outside their sentence.
type Spanner interface {
	// Unlisted returns the tags of some rows that the target's Labels lack, in order.
	Unlisted(answers Column) []string
	// Remark says what the owner of some predictions should know of their types, or "".
	Remark(predicted Column) string
}

// spans is its own Form too, since gold and predictions look alike.
type spans struct{ target *Target }

func (s spans) Faults() []string {
	var faults phrase.Faults
	faults.Unless(s.target.Min == nil && s.target.Max == nil, "spans have no min or max; remove them")
	for _, label := range s.target.Labels {
		if _, isTag := ParseTag(label); !isTag {
			return append(faults, fmt.Sprintf(
				`the label %q is no tag; list whole tags, as in labels = ["O", "B-PER", "I-PER"], or leave labels out`,
				label))
		}
	}
	return faults
}

func (spans) DefaultMetrics() []string { return []string{"span-f1", "span-precision", "span-recall"} }
func (s spans) Gold() Form             { return s }
func (s spans) Predictions() []Form    { return []Form{s} }
func (s spans) Headings() []string     { return []string{s.target.Name} }

// Guess finds no spans.
func (spans) Guess(Column) Column { return Tags{coded.Of([]string{Outside})} }

// Digests implements Digester. It hashes each different tag once.
func (spans) Digests(gold Column) func(row int) uint64 {
	tags := gold.(Tags)
	digests := parallel.Map(tags.Names, xxhash.Sum64String)
	return func(row int) uint64 { return digests[tags.Codes[row]] }
}

func (s spans) Allowed() string {
	allowed := "the tag of one word, such as " + phrase.OneOf(s.target.Labels)
	if s.target.Numbered {
		allowed += ", or its number in that order from 0"
	}
	return allowed
}

func (spans) Format(cells []string, answers Column, row int) []string {
	return append(cells, answers.(Tags).At(row))
}

// Complete implements Inferrer.
func (s spans) Complete() bool { return s.target.Labels != nil }

// Infer implements Inferrer.
func (s spans) Infer(columns []coded.Column, numbers table.Numbers) (notes []string, err error) {
	if names := numbers.Classes(s.target.Name); names != nil {
		s.target.Numbered = true
		return nil, s.useInOrder(names)
	}
	tags := slices.DeleteFunc(slices.Clone(columns[0].Names), func(cell string) bool {
		_, isTag := ParseTag(cell)
		return !isTag
	})
	tags = append(tags, Outside)
	slices.Sort(tags)
	s.target.Labels = slices.Compact(tags)
	return nil, nil
}

// UseLabels implements Inferrer. Their order lets numbers stand for them, which no tag could be taken for.
func (s spans) UseLabels(labels []string) error {
	s.target.Numbered = true
	return s.useInOrder(labels)
}

func (s spans) useInOrder(labels []string) error {
	for _, label := range labels {
		if _, isTag := ParseTag(label); !isTag {
			return noTag(label)
		}
	}
	s.target.Labels = labels
	return nil
}

// CountLabels implements Labeller.
func (spans) CountLabels(gold Column) map[string]int {
	tags, counts := gold.(Tags), map[string]int{}
	for code, count := range tags.Counts() {
		if count > 0 {
			counts[tags.Names[code]] = count
		}
	}
	return counts
}

// Unlisted implements Spanner.
func (s spans) Unlisted(answers Column) []string {
	counts := s.CountLabels(answers)
	for _, label := range s.target.Labels {
		delete(counts, label)
	}
	return slices.Sorted(maps.Keys(counts))
}

// Remark implements Spanner. It goes by the Labels alone, and so tells nothing of hidden rows.
func (s spans) Remark(predicted Column) string {
	const shown = 10
	known := SpanTypes(s.target.Labels)
	unknown := slices.DeleteFunc(SpanTypes(s.Unlisted(predicted)), func(name string) bool {
		_, found := slices.BinarySearch(known, name)
		return found
	})
	if len(unknown) == 0 {
		return ""
	}
	return fmt.Sprintf("has %s of span that the task does not list (%s, where it lists %s); "+
		"a span counts as wrong unless its type is spelt as in the answers", phrase.Count(len(unknown), "type"),
		table.Header(unknown[:min(len(unknown), shown)]), table.Header(known[:min(len(known), shown)]))
}

func (s spans) NewReader(file File) Reader {
	return &tagReader{target: s.target, tags: coded.NewBuilder(file.Rows)}
}

type tagReader struct {
	target *Target
	tags   *coded.Builder
}

func (r *tagReader) Add(cells []string) error {
	tag, err := r.parse(cells[0])
	if err != nil {
		tag = Outside
	}
	r.tags.AddOne(tag)
	return err
}

func (r *tagReader) parse(cell string) (string, error) {
	if len(r.tags.Names) > MaxClasses {
		return "", refuse("there are more than %s different tags; give the column that holds the tags",
			phrase.Thousands(MaxClasses))
	}
	if _, isTag := ParseTag(cell); isTag {
		return cell, nil
	}
	if r.target.Numbered {
		place, err := strconv.Atoi(table.WithoutZeroDecimals(cell))
		if err == nil && place >= 0 && place < len(r.target.Labels) {
			return r.target.Labels[place], nil
		}
	}
	return "", noTag(cell)
}

func (r *tagReader) Column() Column { return Tags{r.tags.Column} }

func noTag(cell string) error {
	switch {
	case cell == "":
		return refuse("the tag is empty; write O for a word outside every span")
	case strings.HasPrefix(cell, "L-") || strings.HasPrefix(cell, "U-"):
		return refuse("%s is a tag of BILOU; write E- for L-, and S- for U-", table.Quote(cell))
	case table.IsDigits(cell):
		return refuse("%s is a number that stands for no tag; write the tag itself, such as B-PER or the letter O",
			table.Quote(cell))
	}
	return refuse("%s is no tag; write O, or one of B-, I-, E- and S- and then the type, as in B-PER",
		table.Quote(cell))
}
