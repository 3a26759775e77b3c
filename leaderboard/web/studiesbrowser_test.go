package web

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"heldout/harness/folder"
	"heldout/leaderboard/site"
	"heldout/leaderboard/sitetest"
)

// typeOnPhone presses keys from the top of a page, and then Enter.
func (b *browser) typeOnPhone(keys string) *browser {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(375, 667))
	return b.follow(chromedp.KeyEvent(keys + kb.Enter))
}

// uploadStudy hosts a study as the organiser, and returns its link.
func (b *browser) uploadStudy(s *server, files folder.Folder) string {
	b.t.Helper()
	b.open("/signin?next=/admin/studies").fill("[name=name]", organiser, "[name=password]", s.Tokens[organiser])
	b.click("main form button").looks("studies")
	var paths []string
	for name, content := range files {
		paths = append(paths, b.saved(name, content)...)
	}
	b.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), paths))
	b.press("Host the study").sees("There are no results yet", "C0DE42")
	return evaluate[string](b, `document.querySelector("dd code").innerText`)
}

func TestBrowserTakesAReadingFromLinkToCode(t *testing.T) {
	inBrowser(t, sitetest.Small, site.Hosting{}, func(s *server, b *browser) {
		link := b.uploadStudy(s, readingFiles(3))
		b.open(link).sees("ten minutes").looks("study-consent").typeOnPhone(kb.Tab)
		b.sees("edzino", "<watch>").looks("study-story").typeOnPhone(kb.Tab)
		b.sees("Question 1 of 4").looks("study-quiz").typeOnPhone(kb.Tab + " ")
		// The cookie keeps the place of someone who opens the link again.
		b.open(link)
		for question := 2; question <= 4; question++ {
			b.sees(fmt.Sprintf("Question %d of 4", question)).typeOnPhone(kb.Tab + kb.ArrowDown + kb.Tab)
		}
		b.sees("Thank you", "C0DE42").looks("study-code")

		study, err := s.Organiser.Study(b.t.Context(), "pilot")
		check(b.t, err)
		for i := range 11 {
			p := s.participant(study, fmt.Sprint("reader", i))
			p.post("agree=yes")
			p.post("position=0")
			p.work(func(string) string { return "scale-0=1" })
		}
		b.open(link + "?PROLIFIC_PID=5f3a").sees("Every place is taken").looks("study-full")
		b.open("/admin/studies/pilot").sees("manual 3 3 0 0 0").looks("study-reading-results")
		b.press("Close to newcomers").open(link + "?id=late").sees("This study is closed").looks("study-closed")
	})
}

func TestBrowserTellsSomeoneWhoLeftThatTheirPlaceHasGone(t *testing.T) {
	inBrowser(t, sitetest.Small, site.Hosting{}, func(s *server, b *browser) {
		study := s.hostStudy(ratingFiles(1, "raters = 1\n"+ratingScales))
		b.open(StudyLinks(study)[0]).typeOnPhone(kb.Tab).sees("Question 1 of 3")
		s.Pass(time.Hour)
		s.participant(study, "next").post("agree=yes")
		b.typeOnPhone(strings.Repeat(kb.Tab+" ", 2)).sees("gone to someone else").looks("study-replaced")
	})
}

func TestBrowserTakesRatingsFromLinkToCode(t *testing.T) {
	for name, settings := range map[string]string{"scales": ratingScales, "choice": `choice = "Which reads better?"`} {
		t.Run(name, func(t *testing.T) {
			inBrowser(t, sitetest.Small, site.Hosting{}, func(s *server, b *browser) {
				rateFromLinkToCode(s, b, name, settings)
			})
		})
	}
}

func rateFromLinkToCode(s *server, b *browser, name, settings string) {
	b.open(b.uploadStudy(s, ratingFiles(1, "raters = 1\n"+settings)) + "&PROLIFIC_PID=5f3a").typeOnPhone(kb.Tab)
	b.sees("Question 1 of").looks("study-" + name)
	for evaluate[bool](b, `document.querySelector("fieldset") !== null`) {
		text := evaluate[string](b,
			`(document.querySelector(".rated") ?? document.querySelector(".option")).innerText`)
		good := strings.Contains(text, "accha")
		switch {
		case name == "scales" && good:
			b.typeOnPhone(strings.Repeat(kb.Tab+kb.ArrowDown+kb.ArrowDown, 2))
		case name == "scales":
			b.typeOnPhone(strings.Repeat(kb.Tab+" ", 2))
		case good:
			b.typeOnPhone(kb.Tab + " ")
		default:
			b.typeOnPhone(kb.Tab + kb.ArrowDown)
		}
	}
	b.sees("C0DE42")
	b.open("/admin/studies/pilot").sees("Hindi 1 1 0 0 0", "1 careful").looks("study-" + name + "-results")
	if people := s.studyExport("people"); !strings.Contains(people, "p1,5f3a,finished") {
		b.t.Errorf("the people are\n%s", people)
	}
}

func TestBrowserShowsARankingByPeopleBesideTheBoard(t *testing.T) {
	inBrowser(t, sitetest.Small, site.Hosting{}, func(s *server, b *browser) {
		s.hostTexts()
		check(b.t, s.Organiser.Reveal(b.t.Context(), "mixing"))
		b.uploadStudy(s, entryFiles("mixing"))
		study, err := s.Organiser.Study(b.t.Context(), "pilot")
		check(b.t, err)
		for _, id := range []string{"a", "b"} {
			p := s.participant(study, id)
			p.post("agree=yes")
			p.work(carefulRating)
		}
		b.press("Show the ranking beside the board")
		b.open("/competitions/mixing").press("Judged by people").sees("1 asha", "2 bo").looks("study-judged")
	})
}
