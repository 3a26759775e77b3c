package split

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"heldout/harness"
	"heldout/harness/coded"
	"heldout/harness/phrase"
	"heldout/harness/table"
)

type dealer struct {
	data   harness.Dataset
	units  []unit
	values cells
	groups groups
	plan   Plan
	// ranks holds each group's keyed hash, and strata its values in the slices that are constant in all groups.
	ranks  []uint64
	strata []string
}

func newDealer(d harness.Dataset, units []unit, values cells, g groups, plan Plan) *dealer {
	dealer := &dealer{
		data:   d,
		units:  units,
		values: values,
		groups: g,
		plan:   plan,
		ranks:  make([]uint64, len(g.keys)),
		strata: make([]string, len(g.keys)),
	}
	hasher := plan.Seed.Hasher("deal")
	for group, key := range g.keys {
		dealer.ranks[group] = hasher.Uint64(key)
	}
	for _, slice := range d.Task.Slices {
		for group, value := range dealer.constantIn(d.Columns[slice]) {
			dealer.strata[group] += value + "\x00"
		}
	}
	return dealer
}

// constantIn returns each group's value in a column, or nil if any group has two.
func (d *dealer) constantIn(column coded.Column) []string {
	values := make([]string, len(d.ranks))
	seen := make([]bool, len(d.ranks))
	for i, u := range d.units {
		group := d.groups.of[i]
		for row := u.Start; row < u.End; row++ {
			value := column.At(row)
			if seen[group] && values[group] != value {
				return nil
			}
			values[group], seen[group] = value, true
		}
	}
	return values
}

// quota is a part, and the share of the groups that it and those before it get.
type quota struct {
	part harness.PartSet
	upTo float64
}

// deal takes each group's name, and returns each unit's part.
func (d *dealer) deal(names []string) ([]harness.PartSet, error) {
	reserved := make([]bool, len(d.ranks))
	pool := make([]bool, len(d.ranks))
	hidden := make([]bool, len(d.ranks))
	for i, u := range d.units {
		group := d.groups.of[i]
		if d.plan.PrivateOnly != nil && slices.Contains(d.plan.PrivateOnly[u.Start:u.End], true) {
			reserved[group] = true
		}
		pool[group] = pool[group] || d.plan.Given[u.Start] == Pool
		hidden[group] = hidden[group] || d.plan.Given[u.Start] == harness.InTest
	}
	shares := d.data.Task.Split
	published := slices.Contains(hidden, true)
	quotas := []quota{
		{harness.InPrivate, shares.Hide * (1 - shares.Public)},
		{harness.InPublic, shares.Hide},
		{harness.InDev, shares.Hide + d.plan.DevShare},
		{harness.InTrain, 1},
	}
	if published {
		quotas = []quota{{harness.InDev, d.plan.DevShare}, {harness.InTrain, 1}}
	}
	fromPool := d.fill(pool, reserved, quotas)
	like := d.plan.partsInLike(d.data, names)
	if !published {
		if err := d.followLike(like, fromPool, reserved); err != nil {
			return nil, err
		}
	}
	fromHidden := d.fill(hidden, reserved, []quota{{harness.InPrivate, 1 - shares.Public}, {harness.InPublic, 1}})
	d.followLikeInTest(like, fromHidden)

	parts := make([]harness.PartSet, len(d.units))
	for i, u := range d.units {
		group := d.groups.of[i]
		given := d.plan.Given[u.Start]
		switch {
		case reserved[group] && (given == harness.InTest || given == Pool && !published):
			parts[i] = harness.InPrivate
		case reserved[group]:
			parts[i] = harness.Ignored.Set()
		case given == Pool:
			parts[i] = fromPool[group]
		case given == harness.InTest:
			parts[i] = fromHidden[group]
		default:
			parts[i] = given
		}
	}
	return parts, d.check(parts, published)
}

// fill deals groups in the order of their hashes, stratum by stratum. What one
// stratum's rounding leaves over goes to the next, so that many small strata fill the parts too.
func (d *dealer) fill(offered, reserved []bool, quotas []quota) []harness.PartSet {
	var byRank []int
	for group := range offered {
		if offered[group] && !reserved[group] {
			byRank = append(byRank, group)
		}
	}
	slices.SortFunc(byRank, func(a, b int) int { return cmp.Compare(d.ranks[a], d.ranks[b]) })
	// Strata come in the order of their first groups, since two files may spell their names differently.
	var strata [][]int
	index := map[string]int{}
	for _, group := range byRank {
		i, seen := index[d.strata[group]]
		if !seen {
			i = len(strata)
			index[d.strata[group]] = i
			strata = append(strata, nil)
		}
		strata[i] = append(strata[i], group)
	}

	parts := make([]harness.PartSet, len(offered))
	dealt := make([]int, len(quotas))
	total := 0
	for _, groups := range strata {
		total += len(groups)
		next := 0
		for q, quota := range quotas {
			end := min(max(next, int(math.Round(quota.upTo*float64(total)))-dealt[q]), len(groups))
			for dealt[q] += end; next < end; next++ {
				parts[groups[next]] = quota.part
			}
		}
	}
	return parts
}

func (d *dealer) check(parts []harness.PartSet, published bool) error {
	task := d.data.Task
	if largest := slices.Max(d.groups.rows); 2*largest > d.data.Len() && d.data.Len() > 1 && len(task.Group) > 0 {
		return fmt.Errorf("one group swallows %s of the %s, so no fair split exists: %s", phrase.Thousands(largest),
			phrase.Count(d.data.Len(), "row"), d.bindingValue(slices.Index(d.groups.rows, largest)))
	}
	hide := task.Split.Hide
	if published {
		hide = 1
	}
	shares := map[harness.PartSet]float64{
		harness.InPrivate: hide * (1 - task.Split.Public),
		harness.InPublic:  hide * task.Split.Public,
		harness.InDev:     d.plan.DevShare,
		harness.InTrain:   1 - d.plan.DevShare,
	}
	if !published {
		shares[harness.InTrain] -= hide
	}
	if !slices.Contains(d.plan.Given, Pool) {
		shares[harness.InTrain] = 0
	}
	for _, part := range []harness.PartSet{harness.InTrain, harness.InPrivate, harness.InPublic, harness.InDev} {
		if shares[part] == 0 || slices.Contains(parts, part) {
			continue
		}
		remedy := "add data, group by a finer column, " +
			"or change --hide and --public (--public 0 does without a public board)"
		if d.plan.PrivateOnly != nil {
			remedy = "keep fewer rows private only, or " + remedy
		}
		return fmt.Errorf("too few groups: the data has %s, which leaves none for %s, "+
			"whose share of %.3g needs at least %s to deal from; %s",
			phrase.Count(len(d.ranks), "group"), part, shares[part],
			phrase.Thousands(int(math.Ceil(1/shares[part]-1e-9))), remedy)
	}
	return nil
}

// bindingValue names the value that does most to hold a group together.
func (d *dealer) bindingValue(group int) string {
	type cell struct{ column, value string }
	var commonest cell
	counts := map[cell]int{}
	for _, column := range d.data.Task.Group {
		for i, u := range d.units {
			c := cell{column, d.values[column].At(i)}
			if d.groups.of[i] == group && c.value != "" {
				counts[c] += u.End - u.Start
				if counts[c] > counts[commonest] {
					commonest = c
				}
			}
		}
	}
	return fmt.Sprintf("rows that share a value in %s stay together, and %s is %s in %s; "+
		"group by a column with more values, or empty the cells that hold a placeholder",
		strings.Join(d.data.Task.Group, " or "), commonest.column, table.Quote(commonest.value),
		phrase.Count(counts[commonest], "row"))
}
