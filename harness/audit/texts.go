package audit

import (
	"fmt"
	"slices"
	"strings"

	"heldout/harness"
	"heldout/harness/bundle"
	"heldout/harness/coded"
	"heldout/harness/content"
	"heldout/harness/phrase"
	"heldout/harness/table"
)

const (
	// chanceShare of a part's rows, and chanceTexts different texts, may repeat without being a leak.
	chanceShare = 0.05
	chanceTexts = 2
)

// copies knows in which parts each item's inputs, and each sentence among them, stand.
type copies struct {
	*bundleRows
	// columns are the text inputs that are no categories.
	columns []string
	// twinsIn holds the parts of each item's twins.
	twinsIn []harness.PartSet
	// sentencesIn holds, for each of the columns and each of its values, the parts that have it exactly or nearly.
	sentencesIn [][]harness.PartSet
}

func findCopies(b *bundleRows) copies {
	c := copies{bundleRows: b}
	c.columns = slices.DeleteFunc(b.task.Texts(), func(name string) bool { return b.input(name).IsCategory() })
	c.findTwins()
	c.findSentences()
	return c
}

func (c *copies) findTwins() {
	twins := coded.OfKeys(c.twins)
	parts := make([]harness.PartSet, twins.Distinct())
	for i, code := range twins.Codes {
		if c.twins[i] != 0 {
			parts[code] |= c.items[i].part
		}
	}
	c.twinsIn = coded.Pick(parts, twins.Codes)
}

func (c *copies) findSentences() {
	// A sentence has one code, in whichever columns it stands.
	var keys []uint64
	for _, name := range c.columns {
		for _, value := range c.input(name).Values {
			keys = append(keys, value.Key)
		}
	}
	sentences := coded.OfKeys(keys)
	codes := make([][]int32, len(c.columns))
	exactlyIn := make([]harness.PartSet, sentences.Distinct())
	texts := make([]string, 0, sentences.Distinct())
	var codeOfText []int32
	rest := sentences.Codes
	for n, name := range c.columns {
		column := c.input(name)
		codes[n], rest = rest[:len(column.Values)], rest[len(column.Values):]
		for i, it := range c.items {
			value, code := column.At(i), codes[n][column.Codes[i]]
			if !isSource(value, len(c.items)) {
				continue
			}
			if exactlyIn[code] == 0 {
				texts = append(texts, value.Plain)
				codeOfText = append(codeOfText, code)
			}
			exactlyIn[code] |= it.part
		}
	}

	// A near copy of a near copy need not be near, so each text gives only its own parts.
	nearlyIn := slices.Clone(exactlyIn)
	content.EachNearPair(texts, func(one, other int) {
		nearlyIn[codeOfText[one]] |= exactlyIn[codeOfText[other]]
		nearlyIn[codeOfText[other]] |= exactlyIn[codeOfText[one]]
	})
	for _, own := range codes {
		c.sentencesIn = append(c.sentencesIn, coded.Pick(nearlyIn, own))
	}
}

// isSource reports whether a value is a sentence, and not an instruction or a placeholder that many items have.
func isSource(value content.Value, items int) bool {
	return value.Words >= content.SentenceWords && value.Rows <= max(20, items/20)
}

// overlap counts the rows of one side of a partPair that have a copy on the other.
type overlap struct {
	partPair
	copied, rows int
	different    map[uint64]bool
	// byColumn and examples are kept under the column that has the copy, or under allInputs.
	byColumn map[string]int
	examples map[string]string
	cause    bundle.Cause
}

// allInputs stands in place of a column's name where a whole row is a copy.
const allInputs = ""

func (c copies) between(pair partPair) overlap {
	o := overlap{
		partPair: pair, different: map[uint64]bool{}, byColumn: map[string]int{}, examples: map[string]string{},
	}
	note := func(column string, key uint64, example string) {
		o.different[key] = true
		o.byColumn[column]++
		if o.examples[column] == "" {
			o.examples[column] = example
		}
	}
	o.copied, o.rows = c.countRows(pair.later, func(i int) bool {
		copied := false
		for n, name := range c.columns {
			column := c.input(name)
			if c.sentencesIn[n][column.Codes[i]]&pair.earlier != 0 {
				value := column.At(i)
				note(name, value.Key, value.Cell)
				c.blame(&o.cause, i, name, "it is in "+pair.earlier.String()+", exactly or nearly")
				copied = true
			}
		}
		if !copied && c.twinsIn[i]&pair.earlier != 0 {
			note(allInputs, c.twins[i], c.inputs[0].At(i).Cell)
			c.blame(&o.cause, i, c.task.Inputs[0], "a row in "+pair.earlier.String()+" has the same inputs")
			copied = true
		}
		return copied
	})
	return o
}

func (o overlap) share() float64 { return float64(o.copied) / float64(max(o.rows, 1)) }

func (o overlap) leaks() bool { return o.share() > chanceShare && len(o.different) > chanceTexts }

func (o overlap) String() string {
	later := o.later.String()
	if o.later == harness.InTest {
		later = "hidden"
	}
	return fmt.Sprintf("%.1f%% of the %s rows (%s of %s) have a text that is also in %s, exactly or nearly",
		100*o.share(), later, phrase.Thousands(o.copied), phrase.Thousands(o.rows), o.earlier)
}

// repeatedTexts finds the rows whose inputs, or a sentence among them, stand in another part too.
func repeatedTexts(b *bundleRows) bundle.Finding {
	c := findCopies(b)
	finding := bundle.Finding{Check: "texts"}
	var leaks []string
	for _, pair := range partPairs {
		o := c.between(pair)
		if finding.Summary == "" {
			finding.Summary = o.String()
		}
		if !o.leaks() {
			continue
		}
		leaks = append(leaks, o.String())
		if finding.Detail == "" {
			finding.Detail = c.explain(o)
			finding.Cause = &o.cause
			finding.Cause.Ungrouped = c.worstColumn(o)
		}
	}
	if leaks != nil {
		finding.Leak = true
		finding.Summary = strings.Join(leaks, ", and ")
	}
	return finding
}

// worstColumn returns the column that has the most copies, or allInputs.
func (c copies) worstColumn(o overlap) string {
	worst := allInputs
	for _, name := range c.columns {
		if o.byColumn[name] > o.byColumn[worst] {
			worst = name
		}
	}
	return worst
}

func (c copies) explain(o overlap) string {
	worst := c.worstColumn(o)
	where := "are in " + worst
	if worst == allInputs {
		where = "have the same inputs as a row there"
	}
	return fmt.Sprintf("Chance explains up to %.0f%%. Most %s, such as %s. %s.",
		100*chanceShare, where, table.Quote(o.examples[worst]), c.remedy(worst, o.partPair))
}

// remedy says how to keep together the rows that are alike in a column, or in allInputs.
func (b *bundleRows) remedy(column string, pair partPair) string {
	if b.published && pair.later != harness.InPrivate {
		return "Remove the copies from one of the files, or " + poolTheFiles
	}
	if column == allInputs && len(b.task.Inputs) == 1 {
		column = b.task.Inputs[0]
	}
	if column == allInputs || slices.Contains(b.task.Group, column) || b.task.Sequence != nil {
		return "Remove the copies, or add a column that names each row's origin and group by that too"
	}
	var quoted []string
	for _, name := range slices.Concat(b.task.Group, []string{column}) {
		quoted = append(quoted, fmt.Sprintf("%q", name))
	}
	return fmt.Sprintf("Keep such rows together with group = [%s] in the task file", strings.Join(quoted, ", "))
}
