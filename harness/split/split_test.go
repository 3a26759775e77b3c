package split_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"heldout/harness"
	"heldout/harness/bundle"
	"heldout/harness/coded"
	"heldout/harness/split"
	"heldout/harness/split/splittest"
)

func TestNoSplitPartsAGroup(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "data"), 0))
		rows := rapid.IntRange(150, 400).Draw(t, "rows")
		d := splittest.Build(rows, []string{"a", "b"}, func(int) (map[string]string, int) {
			return map[string]string{"a": fmt.Sprint(r.IntN(2 * rows)), "b": fmt.Sprint(r.IntN(4 * rows))}, r.IntN(2)
		})
		d.Task.Split.Hide = rapid.Float64Range(0.1, 0.7).Draw(t, "hide")
		plan := splittest.Pooled(d)
		plan.Seed = bundle.Seed(rapid.String().Draw(t, "seed"))
		plan.DevShare = 0.1
		result := splittest.Deal(t, d, plan)
		if got := result.Train.Len() + result.Dev.Len() + result.Test.Len(); got != rows {
			t.Fatalf("%d of %d rows are left", got, rows)
		}
		for _, column := range d.Task.Group {
			for value, parts := range splittest.PartsOf(result, column) {
				if !slices.Contains([]string{"Train", "Dev", "Public", "Private"}, parts) {
					t.Fatalf("%s=%s is in %s", column, value, parts)
				}
			}
		}
	})
}

func bySource(rows, perSource int, source func(int) int) harness.Dataset {
	d := splittest.Build(rows, []string{"source"}, func(row int) (map[string]string, int) {
		s := source(row / perSource)
		inputs := map[string]string{"source": splittest.Sentence(s), "lang": fmt.Sprint(s % 4), "n": fmt.Sprint(row)}
		return inputs, splittest.Coin(row)
	})
	d.Task.Slices = []string{"lang"}
	return d
}

func TestEachSliceGetsItsShare(t *testing.T) {
	d := bySource(400, 2, func(s int) int { return s })
	result := splittest.Deal(t, d, splittest.Pooled(d))
	counts := map[string]int{}
	for row, lang := range result.Test.Columns["lang"].All() {
		counts[lang+result.Parts[row].String()]++
	}
	// 50 sources of 2 rows for each language: a fifth hidden, three tenths of those public.
	for _, lang := range []string{"0", "1", "2", "3"} {
		if counts[lang+"public"] != 6 || counts[lang+"private"] != 14 {
			t.Errorf("got %v", counts)
		}
	}
}

func TestTasksFromOneSourceHideTheSameGroups(t *testing.T) {
	one := bySource(200, 1, func(s int) int { return s })
	other := bySource(600, 3, func(s int) int { return 199 - s })
	other.Task.Name = "other"
	other.Columns["lang"] = other.Columns["lang"].Rename(func(lang string) string {
		return strings.Repeat("x", 4-int(lang[0]-'0'))
	})
	if !maps.Equal(splittest.PartsOf(splittest.Deal(t, one, splittest.Pooled(one)), "source"),
		splittest.PartsOf(splittest.Deal(t, other, splittest.Pooled(other)), "source")) {
		t.Error("the parts differ")
	}
	reseeded := splittest.Pooled(other)
	reseeded.Seed = "2"
	if maps.Equal(splittest.PartsOf(splittest.Deal(t, one, splittest.Pooled(one)), "source"),
		splittest.PartsOf(splittest.Deal(t, other, reseeded), "source")) {
		t.Error("the seed changes nothing")
	}
}

func TestSpellingsOfOneSourceStayTogether(t *testing.T) {
	d := splittest.Build(300, []string{"a", "b"}, func(row int) (map[string]string, int) {
		source := splittest.Sentence(row / 3)
		spellings := []map[string]string{
			{"a": source, "b": ""},
			{"a": strings.ToUpper(source) + " !", "b": ""},
			{"a": "", "b": source},
		}
		return spellings[row%3], splittest.Coin(row)
	})
	result := splittest.Deal(t, d, splittest.Pooled(d))
	if groups := len(coded.Join(result.Train.Groups, result.Test.Groups).Names); groups != 100 {
		t.Errorf("got %d groups, want 100", groups)
	}
}

func TestOrderAndIDsDoNotDependOnLabels(t *testing.T) {
	d := bySource(200, 2, func(s int) int { return s })
	corrected := bySource(200, 2, func(s int) int { return s })
	slices.Reverse(corrected.Values())
	a := splittest.Deal(t, d, splittest.Pooled(d)).Test
	b := splittest.Deal(t, corrected, splittest.Pooled(d)).Test
	if !a.IDs.Equal(b.IDs) || !slices.Equal(a.Columns["n"].Cells(), b.Columns["n"].Cells()) {
		t.Error("correcting the labels moved the rows")
	}
	neighbours := 0
	for row := 1; row < a.Len(); row++ {
		if a.Groups.At(row) == a.Groups.At(row-1) {
			neighbours++
		}
	}
	// One is expected among 20 shuffled pairs, and 20 in the order of the source.
	if neighbours > 5 {
		t.Errorf("%d rows stand beside their group's other row", neighbours)
	}
}

func TestPrivateOnly(t *testing.T) {
	d := bySource(200, 1, func(s int) int { return s })
	plan := splittest.Pooled(d)
	for _, lang := range d.Columns["lang"].All() {
		plan.PrivateOnly = append(plan.PrivateOnly, lang == "2")
	}
	parts := splittest.PartsOf(splittest.Deal(t, d, plan), "lang")
	if parts["2"] != "Private" || !strings.Contains(parts["1"], "Public") {
		t.Errorf("got %v", parts)
	}
	copy(plan.Given[100:], harness.Test.Repeat(100))
	result := splittest.Deal(t, d, plan)
	parts = splittest.PartsOf(result, "lang")
	if parts["2"] != "Private" || result.Dropped != 25 ||
		!slices.Equal(result.Test.Columns["n"].Cells(), d.Columns["n"].Cells()[100:]) {
		t.Errorf("with a published test file: got %v, %d dropped", parts, result.Dropped)
	}
}

func TestUnsplittableData(t *testing.T) {
	for want, source := range map[string]func(int) int{
		"the data has 3 groups, which leaves none for private": func(row int) int { return row % 3 },
		"one group swallows 61 of the 100 rows":                func(row int) int { return max(row, 60) },
	} {
		d := bySource(100, 1, source)
		if _, err := split.Deal(d, splittest.Pooled(d)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
