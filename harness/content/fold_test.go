package content

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// foldByEveryStep is NFKC_Casefold as Unicode defines it, with no step left out.
func foldByEveryStep(text string) string {
	text = strings.Map(func(c rune) rune {
		if unicode.In(c, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return c
	}, text)
	return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(text)))
}

func TestFoldLeavesOutOnlyStepsThatChangeNothing(t *testing.T) {
	// Letters that compose, fold or decompose, and the marks that go with them.
	characters := []rune("aIJKSHWY ßİıǰÅΣςᾳᾼΐﬁＡ𝐆™ǅẞ\u212a\u0301\u0307\u030c\u0323\u0331\u030a\u0345\u200d\u00ad\ufe0f" +
		"கொௌொ்ड़़ড়ো😀\u1100\u1161\u11a8")
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		text := make([]rune, 1+random.IntN(5))
		for i := range text {
			text[i] = characters[random.IntN(len(characters))]
		}
		if got, want := fold(string(text)), foldByEveryStep(string(text)); got != want {
			t.Fatalf("%+q gives %+q, want %+q", string(text), got, want)
		}
	}
}
