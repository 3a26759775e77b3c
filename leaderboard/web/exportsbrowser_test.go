package web

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"heldout/leaderboard"
	"heldout/leaderboard/site"
	"heldout/leaderboard/sitetest"
)

// export sends a form that gives a file.
func (b *browser) export(form string) (name string, content []byte) {
	b.t.Helper()
	const address = `(form => form.getAttribute("action") + "?" + new URLSearchParams(new FormData(form)))`
	return b.download(evaluate[string](b, address+`(document.querySelector("`+form+`"))`))
}

func TestExportsHaveTheirOwnNamesAndHoldTheMethodInABrowser(t *testing.T) {
	inBrowser(t, sitetest.Small, site.Hosting{Event: "Workshop"}, func(s *server, b *browser) {
		s.Submit("asha", 40, 90)
		b.become(s, "asha", page+"/submissions").press("Method and links")
		b.fill("[name=method]", "First guess").click("#save").press("Method and links")
		b.fill("[name=method]", "Naive Bayes", "[name=code]", "https://example.org/bayes").click("#save")

		b.become(s, organiser, manage).fill("[name=format]", "csv")
		var names []string
		for _, board := range []string{"public", "private"} {
			name, content := b.fill("[name=board]", board).export("form[action$=export]")
			names = append(names, name)
			if text := string(content); !strings.Contains(text, "Naive Bayes") ||
				!strings.Contains(text, "https://example.org/bayes") {
				b.t.Errorf("%s lacks the method:\n%s", name, text)
			}
		}
		joint, _ := b.export("#event-export")
		if names[0] == names[1] || slices.Contains(names, joint) {
			b.t.Errorf("the exports are called %v and %s", names, joint)
		}
	})
}

func TestTheContactListIsExportedInABrowser(t *testing.T) {
	inBrowser(t, sitetest.Small, site.Hosting{}, func(s *server, b *browser) {
		asked := leaderboard.Questions{Email: "required", Affiliation: "optional"}
		check(b.t, s.Organiser.SetQuestions(b.t.Context(), asked))
		b.open("/signup").fill("[name=name]", "007", "[name=password]", ownPassword, "[name=email]", longEmail)
		b.fill("[name=affiliation]", "=1+1 "+tamilInstitute).click("#enter")

		b.become(s, organiser, "/admin/contacts")
		if _, text := b.download(b.link("Export CSV")); !bytes.Contains(text, []byte(longEmail)) {
			b.t.Errorf("the list is\n%s", text)
		}
		name, content := b.download(b.link("Export for Excel"))
		book, err := excelize.OpenReader(bytes.NewReader(content))
		check(b.t, err)
		defer book.Close()
		sheet := book.GetSheetName(0)
		rows, err := book.GetRows(sheet)
		check(b.t, err)
		want := []string{"007", longEmail, "no", "=1+1 " + tamilInstitute, "yes", "waiting for approval"}
		row := slices.IndexFunc(rows, func(row []string) bool { return slices.Equal(row, want) })
		if row < 0 || name != "site-contacts.xlsx" {
			b.t.Fatalf("%s holds %q", name, rows)
		}
		cell, err := excelize.CoordinatesToCellName(4, row+1)
		check(b.t, err)
		if formula, err := book.GetCellFormula(sheet, cell); formula != "" || err != nil {
			b.t.Errorf("the affiliation is the formula %q (%v)", formula, err)
		}
	})
}
