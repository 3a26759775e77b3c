package judging

import (
	"slices"
	"strings"

	"heldout/harness/answer"
	"heldout/harness/table"
)

// readChecks adds the check items. They have the columns that raters see, so that they look like any other.
func (r Reader) readChecks(s *Study, c *ratingSection) error {
	if c.Checks == "" {
		return nil
	}
	texts := []string{"better", "worse"}
	var scales []string
	if s.Kind == Rating {
		texts = []string{c.Text}
		for _, scale := range s.Scales {
			scales = append(scales, scale.Name)
		}
	}
	t, err := r.load(c.Checks, c.columns(slices.Concat(texts, scales)...)...)
	if err != nil {
		return err
	}
	checks := items{t, c}
	var problems table.Problems
	s.Checks = map[string][]int{}
	names := s.Pools()
	pools := answer.NewLabelFinder(names, table.Numbers{})
	for row := range t.Len() {
		q := Question{Context: checks.cells(c.Show, row), Texts: checks.cells(texts, row), Accepted: [][]int{{1}}}
		if s.Kind == Rating {
			q.Accepted = checks.accepted(row, &problems)
		}
		pool := checks.cell(c.By, row)
		if place, found := pools.Find(pool); found {
			pool = names[place]
		}
		s.Checks[pool] = append(s.Checks[pool], len(s.Questions))
		s.Questions = append(s.Questions, q)
	}
	for _, pool := range names {
		if found := len(s.Checks[pool]); found <= s.Misses {
			problems.Addf(t.Name, 0, "%d check items can flag no rater%s, since misses is %d; add some",
				found, inPool(pool), s.Misses)
		}
	}
	return problems.Err()
}

// accepted reads the points that pass a check item on each scale, such as "3" or "2 3".
func (t items) accepted(row int, problems *table.Problems) [][]int {
	accepted := make([][]int, len(t.section.Scales))
	given := false
	for i, scale := range t.section.Scales {
		for _, word := range strings.Fields(t.cell(scale.Name, row)) {
			given = true
			point, err := t.Number(word)
			if err != nil || point != float64(int(point)) || point < 1 || int(point) > len(scale.Points) {
				problems.Addf(t.Name, t.Line(row),
					"%s is %s; give the points from 1 to %d that pass, with spaces between",
					scale.Name, table.Quote(word), len(scale.Points))
			}
			accepted[i] = append(accepted[i], int(point))
		}
	}
	if !given {
		problems.Addf(t.Name, t.Line(row), "this check item has no known answer; give one on some scale")
	}
	return accepted
}

// inPool returns the words, if any, that say which pool is meant.
func inPool(pool string) string {
	if pool == "" {
		return ""
	}
	return " in " + pool
}
