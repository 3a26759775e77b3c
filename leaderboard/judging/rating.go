package judging

import (
	"cmp"
	"regexp"
	"slices"

	"heldout/harness/phrase"
	"heldout/harness/table"
)

const (
	defaultRaters, mostRaters = 3, 50
	defaultBatch              = 20
	defaultChecks             = 2
)

type ratingSection struct {
	Items       string `toml:"items"`
	Competition string `toml:"competition"`
	Rows        int    `toml:"rows"`

	// These name columns of the items.
	Show   []string `toml:"show"`
	Text   string   `toml:"text"`
	System string   `toml:"system"`
	Source string   `toml:"source"`
	Group  string   `toml:"group"`
	By     string   `toml:"by"`

	Scales []Scale `toml:"scale"`
	Choice string  `toml:"choice"`
	Raters int     `toml:"raters"`
	Batch  int     `toml:"batch"`

	Checks     string `toml:"checks"`
	ChecksEach int    `toml:"checks_each"`
	Misses     int    `toml:"misses"`
}

// scaleName leaves the end of a column's name for the rater's number.
var scaleName = regexp.MustCompile(`^\pL[\pL\pM]*$`)

func (c *ratingSection) faults() (faults phrase.Faults) {
	faults.Unless((c.Items == "") != (c.Competition == ""), "give either items, a table, or competition, a slug")
	if c.Competition != "" {
		faults.Unless(c.Rows >= 1, "give rows, the number of the competition's rows to rate, as in rows = 50")
		faults.Unless(c.Text+c.System+c.Source+c.Group == "",
			"a competition settles text, system, source and group; remove them")
	} else {
		faults.Unless(c.Rows == 0, "rows goes with competition; remove it, since every row of the items is rated")
		faults.Unless(c.Text != "", "give text, the column that is rated, as in text = \"generated\"")
		faults.Unless(len(c.Show) > 0 || c.Source != "" || c.System+c.Choice == "",
			"give show or source, the columns that tell which texts come from one source")
	}
	faults.Unless(c.System == "" || !table.Header(c.Show).Has(c.System), "show has the column of systems; remove it")
	faults.Unless((len(c.Scales) == 0) != (c.Choice == ""),
		"give either sections [[rating.scale]], or choice, a question about two texts")
	var names table.Header
	for _, scale := range c.Scales {
		faults.Unless(scaleName.MatchString(scale.Name) && !names.Has(scale.Name),
			"a scale is called %q; give each its own name of letters alone, such as Fluency", scale.Name)
		faults.Unless(scale.Question != "" && len(scale.Points) >= 2,
			"give the scale %q a question and at least 2 points, from the worst to the best", scale.Name)
		names = append(names, scale.Name)
	}
	faults.Unless(c.Raters >= 1 && c.Raters <= mostRaters, "raters is %d; give 1 to %d", c.Raters, mostRaters)
	faults.Unless(c.Batch >= 1, "batch is %d; give 1 or more", c.Batch)
	faults.Unless(c.Misses >= 0 && c.Misses < c.ChecksEach,
		"misses is %d and checks_each is %d; misses must be 0 or more, and the smaller", c.Misses, c.ChecksEach)
	return faults
}

// columns returns those that a table must have, besides some of its own.
func (c *ratingSection) columns(own ...string) []string {
	var columns table.Header
	for _, name := range slices.Concat(c.Show, own, []string{c.By}) {
		if name != "" && !columns.Has(name) {
			columns = append(columns, name)
		}
	}
	return columns
}

func (r Reader) readRating(s *Study, c *ratingSection) error {
	c.Raters = cmp.Or(c.Raters, defaultRaters)
	c.Batch = cmp.Or(c.Batch, defaultBatch)
	c.ChecksEach = cmp.Or(c.ChecksEach, defaultChecks)
	if err := r.refuse(c.faults()); err != nil {
		return err
	}
	t, err := r.readItems(c)
	if err != nil {
		return err
	}
	s.Kind = Rating
	s.Scales = c.Scales
	if c.Choice != "" {
		s.Kind = Choice
		s.Scales = []Scale{{Name: "Choice", Question: c.Choice}}
	}
	s.Places = c.Raters
	s.Labels = c.Show
	s.By = c.By
	s.Competition = c.Competition
	s.ChecksEach = c.ChecksEach
	s.Misses = c.Misses

	items := items{t, c}
	if c.Competition == "" {
		items.unifySpellings()
	}
	sources := items.sources()
	if err := items.check(sources); err != nil {
		return err
	}
	s.Columns = items.exported(s)
	questions := make([][]int, len(sources))
	for source, rows := range sources {
		for _, shown := range r.rowsShown(s.Kind, rows) {
			questions[source] = append(questions[source], len(s.Questions))
			s.Questions = append(s.Questions, items.question(s, source, shown))
		}
	}
	if len(s.Questions) == 0 {
		return table.Errorf(t.Name, 0, "no source has two texts, so there is nothing to choose between; add some")
	}
	// The order of the table must not decide which sources a study that stops early has rated.
	for _, source := range r.Random.Perm(len(sources)) {
		s.addToBatch(items.cell(c.By, sources[source][0]), questions[source], c.Batch)
	}
	return r.readChecks(s, c)
}

func (r Reader) readItems(c *ratingSection) (*table.Table, error) {
	if c.Competition == "" {
		return r.load(c.Items, c.columns(c.Text, c.System, c.Source, c.Group)...)
	}
	entries, err := r.Entries(c.Competition)
	if err != nil {
		return nil, err
	}
	return r.sampleEntries(entries, c)
}

// rowsShown returns the rows of each question on one source: each alone, or every two in a random order.
func (r Reader) rowsShown(kind Kind, rows []int) (shown [][]int) {
	for i, row := range rows {
		if kind == Rating {
			shown = append(shown, []int{row})
			continue
		}
		for _, other := range rows[i+1:] {
			shown = append(shown, shuffled([]int{row, other}, r.Random))
		}
	}
	return shown
}

// addToBatch keeps a source's questions together, so that a strict rater is strict with every system.
func (s *Study) addToBatch(pool string, questions []int, size int) {
	if len(questions) == 0 {
		return
	}
	for i := len(s.Lots) - 1; i >= 0; i-- {
		lot := &s.Lots[i]
		if lot.Pool != pool {
			continue
		}
		if len(lot.Questions)+len(questions) > size {
			break
		}
		lot.Questions = append(lot.Questions, questions...)
		return
	}
	s.Lots = append(s.Lots, Lot{Pool: pool, Questions: questions})
}
