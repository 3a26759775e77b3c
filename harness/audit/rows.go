package audit

import (
	"slices"
	"sync"

	"heldout/harness"
	"heldout/harness/bundle"
	"heldout/harness/coded"
	"heldout/harness/content"
)

// item is what the audit compares: a row, or a sentence of a tagging task.
type item struct {
	// Span counts the rows of train, dev and test, end to end.
	harness.Span
	part harness.PartSet
}

func (i item) rows() int { return i.End - i.Start }

// bundleRows is all the parts of a bundle, end to end, read by their content.
type bundleRows struct {
	task  *harness.Task
	items []item
	// groups names each item's group.
	groups coded.Column
	// published says that a part came from a file of its own.
	published bool
	// inputs has each input's value for each item, in the order of the task's inputs.
	inputs []content.Column
	// twins is the same for items with the same inputs, and 0 where that is chance.
	twins []uint64
}

func newBundleRows(d *bundle.Draft) *bundleRows {
	b := &bundleRows{task: d.Task, published: d.PublishedOrder}
	cells := map[string][]coded.Column{}
	var groups []coded.Column
	offset := 0
	add := func(rows harness.Dataset, partOf func(row int) harness.PartSet) {
		spans := itemSpans(rows)
		b.items = slices.Grow(b.items, len(spans))
		firstRows := make([]int32, len(spans))
		for i, span := range spans {
			shifted := harness.Span{Start: offset + span.Start, End: offset + span.End}
			b.items = append(b.items, item{Span: shifted, part: partOf(span.Start)})
			firstRows[i] = int32(span.Start)
		}
		groups = append(groups, rows.Groups.Select(firstRows))
		for name, column := range rows.BySpan(spans, d.Task.Inputs...) {
			cells[name] = append(cells[name], column)
		}
		offset += rows.Len()
	}
	add(d.Train, func(int) harness.PartSet { return harness.InTrain })
	add(d.Dev, func(int) harness.PartSet { return harness.InDev })
	add(d.Test, func(row int) harness.PartSet { return d.Parts[row] })

	b.groups = coded.Join(groups...)
	// A sentence's id and its words stand for the same text, which is read once.
	sentences := sync.OnceValue(func() content.Column {
		return content.NewColumn(coded.Join(cells[d.Task.Sequence.Word]...))
	})
	for _, name := range d.Task.Inputs {
		if d.Task.HoldsSentences(name) {
			b.inputs = append(b.inputs, sentences())
		} else {
			b.inputs = append(b.inputs, content.NewColumn(coded.Join(cells[name]...)))
		}
	}
	b.twins = content.Twins(b.inputs)
	return b
}

// itemSpans returns the rows that have one text. Where inputs give each row its context, that is each row alone.
func itemSpans(d harness.Dataset) []harness.Span {
	if harness.SectionsOf[harness.Contextual](d.Task) != nil {
		d.Task = &harness.Task{}
	}
	return d.Sentences()
}

func (b *bundleRows) input(name string) content.Column {
	return b.inputs[slices.Index(b.task.Inputs, name)]
}

// partPair is two sides of a bundle. The labels of the earlier one are shown or can be probed first.
type partPair struct{ later, earlier harness.PartSet }

// partPairs covers every two parts.
var partPairs = []partPair{
	{harness.InTest, harness.InTrain},
	{harness.InTest, harness.InDev},
	{harness.InDev, harness.InTrain},
	{harness.InPrivate, harness.InPublic},
}

// countRows returns how many rows some parts have, and how many of them are in items that match.
func (b *bundleRows) countRows(parts harness.PartSet, matches func(item int) bool) (matching, all int) {
	for i, it := range b.items {
		if it.part&parts == 0 {
			continue
		}
		all += it.rows()
		if matches(i) {
			matching += it.rows()
		}
	}
	return matching, all
}
