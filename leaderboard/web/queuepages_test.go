package web

import (
	"fmt"
	"net/http"
	"testing"

	"heldout/harness/program"
	"heldout/leaderboard"
	"heldout/leaderboard/site"
	"heldout/leaderboard/sitetest"
)

func newCodeServer(t *testing.T) *server {
	sitetest.NeedSandbox(t)
	return newServer(t, site.Hosting{Code: &program.Sandbox{}}, Options{})
}

func TestCodeIsAcceptedWith202(t *testing.T) {
	s := newCodeServer(t)
	const api = apiRoot + "/competitions/" + slug
	s.Member("asha")
	send := func(script string) string {
		reply := s.send("asha", upload(api+"/submissions", sitetest.Code(script)))
		return decoded[leaderboard.Submitted](reply.want(http.StatusAccepted, `"state":"queued"`, `"score":null`)).ID
	}
	s.do("", "GET "+api).want(http.StatusOK, `"queued":true`, `"seconds":600`)
	cancelled := send("true")
	failing := send("echo oops; exit 1")
	s.do(organiser, "GET "+api+"/queue").want(http.StatusOK, `"place":2`, `"workers":[]`)
	s.do("asha", "POST "+api+"/submissions/"+cancelled+"/cancel").want(http.StatusOK, `"outcome":"cancelled"`)
	stop := s.StartWorker(1)
	s.Ended("asha", failing)
	stop()
	s.do("asha", "GET "+api+"/submissions/"+failing).want(http.StatusOK, `"trial_log":"oops\n`, `"refunded":true`)
	s.do(organiser, "POST "+api+"/queue/"+failing+"/rerun").want(http.StatusOK, `"state":"queued"`)
}

// comesToShow waits, without loading the page again, until it shows a text.
func (b *browser) comesToShow(text string) *browser {
	b.t.Helper()
	const wait = `new Promise(done => setInterval(() => document.body.innerText.includes(%q) && done(true), 50))`
	evaluate[bool](b, fmt.Sprintf(wait, text))
	return b
}

func TestThePagesFollowTheQueueWithoutAReload(t *testing.T) {
	sitetest.NeedSandbox(t)
	inBrowser(t, sitetest.Small, site.Hosting{Code: &program.Sandbox{}}, func(s *server, b *browser) {
		enter := func(user, address string) { b.open(address).keys(user + "\t" + s.Tokens[user]) }
		s.SubmitCode("bo", sitetest.OnHidden("echo '<b>row 17</b> is too long'; exit 1")+sitetest.Always("a"))
		s.SubmitCode("asha", "echo 'ModuleNotFoundError: No module named <torch>'; exit 1")

		enter("asha", "/competitions/"+slug+"/submissions")
		b.drop("model.zip", sitetest.Code("echo trained\n"+sitetest.Always("a"))).sees("It is number 3 in the queue")
		b.looks("code-queued")
		stop := s.StartWorker(1)
		b.comesToShow("accuracy of model.zip")
		b.sees("In the trial run the program failed; it used no quota", "4 submissions")
		stop()
		evaluate[bool](b, `document.querySelectorAll("details").forEach(log => log.open = true), true`)
		b.sees("No module named <torch>", "trained").looks("code-scored")
		b.drop("again.zip", sitetest.Code("true")).press("Cancel").sees("It was cancelled")

		b.press("Sign out")
		enter(organiser, manageAddress(slug)+"/queue")
		b.sees("No worker runs entries").press("Run again", "asha").sees("number 1 in the queue")
		evaluate[bool](b, `document.querySelectorAll("details").forEach(log => log.open = true), true`)
		b.sees("<b>row 17</b>").looks("code-queue")
		s.StartWorker(1)
		b.comesToShow("Nothing is waiting").sees("<b>row 17</b>", "1 at a time")
	})
}
