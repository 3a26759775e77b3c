package recipe

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/phrase"
	"heldout/harness/report"
	"heldout/harness/table"
	"heldout/leaderboard"
)

// Survey is what a labelled file holds.
type Survey struct {
	File    string
	Rows    int
	Columns []Column
	// Tagged says that it is no table, but a text of tagged words such as CoNLL.
	Tagged bool
}

// Column is what one column of a file holds.
type Column struct {
	Name string
	// First holds the first few cells, cut short.
	First []string
	// Filled counts the cells that are not empty, and Different the values among them.
	Filled, Different int
	// Numbers says that nearly every filled cell is one, and Scale that they are whole and lie close together.
	Numbers, Scale bool
	// Words is the mean length of a cell.
	Words float64
	// Spans says that the cells are tags such as B-PER.
	Spans bool
	// Tags is set if the column holds the tags of whole sentences, and is what prepare knows it by.
	Tags string
}

const (
	firstRows = 5
	// fewValues is the most that a column of labels, tracks or slices is expected to have.
	fewValues = 30
	// longestScale is the widest range of whole numbers that is taken for a rating.
	longestScale = 12
	// strayShare says that one cell in so many may be no number in a column of numbers.
	strayShare = 20
	// mostColumns is as many as a form can offer.
	mostColumns = 200
	// maxUnpacked bounds the memory that a compressed upload takes.
	maxUnpacked = 512 << 20
)

// Look reads a file, which has to be a table or tagged sentences.
func Look(file File) (Survey, error) {
	src := table.Bytes(file.Name, file.Content).UnpackingAtMost(maxUnpacked)
	if survey, err := lookAtTaggedText(src); survey.Tagged || err != nil {
		return survey, err
	}
	isHeader := func(header table.Header) bool { return len(header.Named()) > 1 }
	r, err := table.OpenFunc(src, isHeader)
	if none, ok := errors.AsType[*table.NoHeaderError](err); ok {
		err = none.Wanting("two or more columns")
	}
	if err != nil {
		return Survey{}, leaderboard.RefuseFile(err,
			"upload a table whose first row names its columns, with at least an input and the answers")
	}
	defer r.Close()
	names := r.Header.Named()
	if len(names) > mostColumns {
		return Survey{}, leaderboard.Refuse(leaderboard.BadFile,
			"%s has %d columns, and this form takes %d; use heldout prepare, and host its bundle",
			file.Name, len(names), mostColumns)
	}
	t, err := r.Load(names...)
	if err != nil {
		return Survey{}, leaderboard.RefuseFile(err, "mend "+file.Name+", and upload it again")
	}
	survey := Survey{File: file.Name, Rows: t.Len()}
	for _, name := range names {
		survey.Columns = append(survey.Columns, describe(name, t.Column(name), t.Numbers))
	}
	survey.noteTagLists(t, table.ListColumns(src, isHeader))
	return survey, nil
}

func describe(name string, cells []string, numbers table.Numbers) Column {
	column := Column{Name: name, Spans: markSpans(cells)}
	for _, cell := range cells[:min(len(cells), firstRows)] {
		column.First = append(column.First, short(cell))
	}
	seen := map[string]bool{}
	words := 0
	for _, cell := range cells {
		if cell != "" {
			column.Filled++
			words += len(strings.Fields(cell))
			seen[cell] = true
		}
	}
	column.Different = len(seen)
	column.Words = float64(words) / float64(max(column.Filled, 1))
	// A class that Parquet stores as a number is still a label.
	if numbers.Classes(name) == nil && column.Filled > 0 {
		column.Numbers, column.Scale = holdNumbers(cells, column.Filled/strayShare, numbers)
	}
	return column
}

// holdNumbers allows for some stray cells, such as "n/a". Were the column suggested as a category for their sake,
// they would be labels like any other; as it is, the split names their lines.
func holdNumbers(cells []string, strays int, numbers table.Numbers) (numeric, scale bool) {
	least, most := math.Inf(1), math.Inf(-1)
	whole := true
	for _, cell := range cells {
		value, err := numbers.Number(cell)
		switch {
		case cell == "":
		case err == nil:
			whole = whole && value == math.Trunc(value)
			least, most = min(least, value), max(most, value)
		case strays == 0:
			return false, false
		default:
			strays--
		}
	}
	return true, whole && most-least <= longestScale
}

func short(cell string) string {
	const longest = 120
	runes := []rune(leaderboard.OneLine(cell))
	if len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return string(runes)
}

func (c Column) isText() bool { return c.Words >= 3 && !c.FewValues() }

// FewValues reports whether the column sorts rows into a few classes.
func (c Column) FewValues() bool {
	return c.Different > 1 && c.Different <= fewValues && 2*c.Different <= c.Filled
}

// Reserved reports whether a bundle needs the column's name for one of its own, so that it can only be a group.
func (c Column) Reserved() bool {
	return table.Header{harness.IDColumn, harness.GroupColumn, harness.UsageColumn}.Has(c.Name)
}

// called reports whether one of some words is in the column's name.
func (c Column) called(words ...string) bool {
	own := strings.Split(leaderboard.Slug(c.Name), "-")
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(own, word) })
}

func (c Column) namesOrigin() bool {
	return c.called("id", "group", "doc", "document", "speaker", "author", "user", "patient", "subject", "session")
}

// Holds says in a few words what is in the column.
func (c Column) Holds() string {
	what := "value"
	switch {
	case c.Filled == 0:
		return "nothing"
	case c.Numbers:
		what = "number"
	case c.isText():
		what = "text"
	}
	return phrase.Count(c.Different, "different "+what)
}

// FirstRows returns the top of the file.
func (s Survey) FirstRows() report.Table {
	t := report.Table{Caption: fmt.Sprintf("The first of %s in %s", phrase.Count(s.Rows, "row"), s.File)}
	for _, column := range s.Columns {
		t.Header = append(t.Header, column.Name)
	}
	for row := range s.Columns[0].First {
		var cells []string
		for _, column := range s.Columns {
			cells = append(cells, column.First[row])
		}
		t.Add(report.Texts(cells...)...)
	}
	return t
}

// Column returns the one with a name, or an empty one.
func (s Survey) Column(name string) Column {
	return s.firstColumn(func(column Column) bool { return column.Name == name })
}

func (s Survey) firstColumn(fits func(Column) bool) Column {
	if i := slices.IndexFunc(s.Columns, fits); i >= 0 {
		return s.Columns[i]
	}
	return Column{}
}

// Targets returns the columns that can be predicted.
func (s Survey) Targets() []Column {
	return slices.DeleteFunc(slices.Clone(s.Columns), func(c Column) bool {
		return c.Reserved() || s.Tagged && c.Tags == ""
	})
}

// Suggest returns the choices that most likely fit the file.
func (s Survey) Suggest() Choices {
	choices := Choices{FileName: tellingName(s.File), Hide: 20, Public: 30}
	choices = s.ForTarget(choices, s.likelyTarget().Name)
	choices.Title = cmp.Or(choices.FileName, "Predict "+choices.Target)
	return choices
}

func (s Survey) likelyTarget() Column {
	targets := s.Targets()
	if len(targets) == 0 {
		targets = s.Columns
	}
	for _, words := range [][]string{
		{"label", "labels", "target", "class", "gold", "y", "ner", "upos"},
		{"rating", "score", "sentiment", "answer", "tag", "category"},
	} {
		for _, column := range targets {
			if column.called(words...) && !column.called("id") {
				return column
			}
		}
	}
	return targets[len(targets)-1]
}

// ForTarget suggests anew all that depends on the column to predict.
func (s Survey) ForTarget(c Choices, target string) Choices {
	c.Target = target
	c.Inputs, c.Group, c.Slices = nil, nil, nil
	c.Sentence, c.Word = "", ""
	if c.Tracks == target {
		c.Tracks = ""
	}
	answers := s.Column(target)
	c.Tags = answers.Tags
	tagged, tagging := s.forTagging(c)
	switch {
	case tagging && answers.Spans:
		return tagged.ForKind(answer.Spans)
	case tagging:
		return tagged.ForKind(answers.likelyKind())
	}
	return s.withRoles(c).ForKind(answers.likelyKind())
}

// withRoles suggests the inputs, the groups and the slices.
func (s Survey) withRoles(c Choices) Choices {
	target := c.Target
	hasText := slices.ContainsFunc(
		s.Columns,
		func(column Column) bool { return column.Name != target && column.isText() },
	)
	for _, column := range s.Columns {
		if column.Name == target {
			continue
		}
		repeats := column.Different < column.Filled && !column.FewValues() && column.Different > 1
		// A few copies among texts are chance, and the split joins whole rows that are copies anyway.
		sharedText := column.isText() && 50*(column.Filled-column.Different) > column.Filled
		if repeats && (sharedText || column.namesOrigin()) {
			c.Group = append(c.Group, column.Name)
		}
		if column.Reserved() || column.Different < 2 {
			continue
		}
		// What stands beside a text is more often a second annotation than something to predict from.
		if column.isText() || !hasText && !column.namesOrigin() {
			c.Inputs = append(c.Inputs, column.Name)
		}
		if column.FewValues() && !column.Numbers && column.called("language", "lang", "domain", "genre", "source") {
			c.Slices = append(c.Slices, column.Name)
		}
	}
	return c
}

func (c Column) likelyKind() string {
	switch {
	case c.Tags != "":
		return answer.Category
	case c.Scale && c.Different > 2 && !c.called("label", "class", "category"):
		return answer.Ordinal
	case c.Numbers && !c.Scale && (!c.FewValues() || !c.called("label", "class", "category")):
		return answer.Number
	case c.isText():
		return answer.Text
	}
	return answer.Category
}

// ForKind suggests the metrics of a kind of answer.
func (c Choices) ForKind(kind string) Choices {
	c.Kind = kind
	c.Metrics = new(c.target()).Kind().DefaultMetrics()
	return c
}
