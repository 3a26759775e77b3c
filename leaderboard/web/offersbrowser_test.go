package web

import (
	"strings"
	"testing"
	"time"

	"heldout/harness/program"
	"heldout/leaderboard"
	"heldout/leaderboard/site"
	"heldout/leaderboard/sitetest"
)

// offers checks a page's forms, each named by the end of its address, and that none of its links is refused.
func (b *browser) offers(address string, want ...string) *browser {
	b.t.Helper()
	const forms = `[...new Set([...document.querySelectorAll("main form[method=post]")].map(
		form => form.getAttribute("action").split("/").pop()))].join(" ")`
	if got := evaluate[string](b.open(address), forms); got != strings.Join(want, " ") {
		b.t.Errorf("%s offers %q, want %q", address, got, want)
	}
	return b.leadsToNoRefusal()
}

func (b *browser) leadsToNoRefusal() *browser {
	b.t.Helper()
	const refused = `Promise.all([...document.links].filter(link => link.origin === location.origin && !link.hash).map(
		async link => (await fetch(link.href)).ok ? [] : [link.href])).then(lists => lists.flat())`
	if links := evaluate[[]string](b, refused); len(links) > 0 {
		b.t.Errorf("%s has links that are refused: %v", evaluate[string](b, "location.href"), links)
	}
	return b
}

const (
	submitPage = page + "/submissions"
	teamTab    = page + "/team"
)

func TestAnAccountThatCannotTakePartIsNotAskedToInABrowser(t *testing.T) {
	hosting := site.Hosting{Settings: leaderboard.Changes{"hide": "scores", "rules": "No outside data."}}
	inBrowser(t, sitetest.Small, hosting, func(s *server, b *browser) {
		s.signUp("asha")
		b.become(s, "asha", page).sees("waiting for").offers(page).offers(page+"/about").counts(".tabs a", 2)
		check(b.t, s.Organiser.Suspend(b.t.Context(), "asha"))
		b.offers(page).offers(page+"/about").offers("/account", "tokens", "password")
		check(b.t, s.Organiser.Approve(b.t.Context(), "asha"))
		b.offers(submitPage).offers(teamTab, "create").offers(page+"/about", "accept")
		b.click("#accept").offers(submitPage, "submissions")
		s.amend(slug, leaderboard.Changes{"invite-only": "true"})
		b.offers("/").offers(page).sees("by invitation")
	})
}

func TestATeamIsOfferedOnlyWhatItCanStillDoInABrowser(t *testing.T) {
	hosting := site.Hosting{Settings: leaderboard.Changes{"daily": "1", "closes": "2027-03-05"}}
	inBrowser(t, sitetest.Small, hosting, func(s *server, b *browser) {
		ctx := b.t.Context()
		s.Team("Owls", "asha", "bo")
		s.Member("cy")
		check(b.t, s.Member("asha").Invite(ctx, slug, "cy"))
		s.Submit("asha", 40, 90)
		b.become(s, "asha", page).offers(submitPage, "pick", "withdraw")
		b.offers(teamTab, "uninvite", "invite", "rename", "leave")
		b.fill("#invitee", "nobody").click("#invite").counts("[value=nobody]", 1).counts("[value=Owls]", 1)

		check(b.t, s.Organiser.Disqualify(ctx, slug, "Owls", true))
		b.offers(teamTab).offers(submitPage, "withdraw")
		check(b.t, s.Organiser.Disqualify(ctx, slug, "Owls", false))

		s.SetTime("2027-03-10 12:00")
		b.offers(submitPage, "submissions").offers(teamTab, "uninvite").sees("Teams are fixed")
		b.press("Task and data").leadsToNoRefusal()
		check(b.t, s.Organiser.SetVisibility(ctx, slug, leaderboard.Archived))
		b.offers(submitPage).offers(page)
		b.become(s, "cy", page).offers(teamTab, "decline").sees("You have no team")
	})
}

func TestAnUploadIsOfferedWhileAnyTrackHasQuotaInABrowser(t *testing.T) {
	shape := sliced
	shape.Tracks = "mint"
	inBrowser(t, shape, site.Hosting{Settings: leaderboard.Changes{"daily": "1"}}, func(s *server, b *browser) {
		s.submitFile("asha", s.Bundle.RightIn("mint", "north"))
		b.become(s, "asha", page).offers(submitPage, "pick", "withdraw")
		s.Pass(24 * time.Hour)
		b.offers(submitPage, "submissions", "pick", "withdraw")
	})
	oneLeft := leaderboard.History{
		Quota:       leaderboard.Quota{Left: new(0)},
		TrackQuotas: []leaderboard.Quota{{Left: new(0)}, {Left: new(1)}},
	}
	if oneLeft.Spent() {
		t.Error("a team with a submission left in one track has spent its quota")
	}
}

func TestAnOrganiserIsOfferedOnlyWhatCanBeDoneInABrowser(t *testing.T) {
	inBrowser(t, sitetest.Small, site.Hosting{}, func(s *server, b *browser) {
		s.Submit("asha", 40, 90)
		s.Member("bo")
		draft := site.Hosting{Slug: "draft", Draft: true}
		s.host(sitetest.Small, draft)
		b.become(s, organiser, "/account").sees("is the only organiser").leadsToNoRefusal()
		b.open("/admin/users").counts("[action$=appoint]", 0).counts("[action$=reset]", 2)

		s.signUpOrganiser("meera")
		b.become(s, "meera", "/admin/users").counts("[action$=reset]", 4)
		b.counts("[action$=appoint]", 1).counts("[action$=appoint] [value=bo]", 1)
		b.open(manage).counts("#event-export", 1).open(manageAddress("draft")).counts("#event-export", 0)
		for _, name := range []string{slug, "draft"} {
			for _, tab := range []string{"", "/standing", "/teams", "/submissions"} {
				b.open(manageAddress(name) + tab).leadsToNoRefusal()
			}
			b.open("/competitions/" + name).leadsToNoRefusal()
		}

		b.offers("/account", "tokens", "password", "name").press("Make a token")
		s.Tokens["meera"] = evaluate[string](b, `document.querySelector(".secret").innerText`)
		b.become(s, "meera", "/").offers("/account", "revoke", "tokens", "password").lacks("Show what would happen")
		b.fits("account-by-token")
	})
}

func TestARevealEndsTheOffersToRerunAndToMoveDatesInABrowser(t *testing.T) {
	sitetest.NeedSandbox(t)
	inBrowser(t, sitetest.Small, site.Hosting{Code: &program.Sandbox{}}, func(s *server, b *browser) {
		failing := s.SubmitCode("asha", "exit 1").ID
		stop := s.StartWorker(1)
		s.Ended("asha", failing)
		stop()
		awaited := s.SubmitCode("asha", sitetest.Always("a")).ID
		check(b.t, s.Organiser.Reveal(b.t.Context(), slug))
		b.become(s, organiser, manage).counts("#reveal", 0).counts("[name=test-closes]:disabled", 1)
		b.offers(manage+"/queue", "rerun")
		s.StartWorker(1)
		s.Ended("asha", awaited)
		b.offers(manage + "/queue")
	})
}
