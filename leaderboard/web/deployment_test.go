package web

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"heldout/leaderboard/site"
	"heldout/leaderboard/sitetest"
	"heldout/leaderboard/store"
)

// inBrowser runs a test twice, each time on a new site with one competition: on one server over SQLite,
// and on two servers over PostgreSQL. The test's own testing.T is b.t.
//
// A test that needs other options calls deploy or deployed inside sitetest.EachDatabase.
func inBrowser(t *testing.T, shape sitetest.Shape, hosting site.Hosting, test func(s *server, b *browser)) {
	sitetest.EachDatabase(t, func(t *testing.T, database string) {
		s := deploy(sitetest.NewWorld(t, database, shape, hosting), Options{})
		test(s, openBrowser(t, s.handler))
	})
}

// inEmptyBrowser is inBrowser on a site that has an organiser, and no competition yet.
func inEmptyBrowser(t *testing.T, test func(s *server, b *browser)) {
	sitetest.EachDatabase(t, func(t *testing.T, database string) {
		s := deploy(sitetest.NewEmptyWorld(t, database), Options{Baselines: guessing})
		test(s, openBrowser(t, s.handler))
	})
}

// deploy is serve, with two servers if the world is on PostgreSQL.
func deploy(w *sitetest.World, options Options) *server {
	s := serve(w, options)
	s.handler = deployed(w, options)
	return s
}

// deployed returns a world's handler, and makes no account. On PostgreSQL two servers stand behind it and
// take requests in turn, so that a test fails if either relies on what it alone remembers.
func deployed(w *sitetest.World, options Options) http.Handler {
	first, err := Handler(w.Site, options)
	check(w.T, err)
	if !store.IsURL(w.Database) {
		return first
	}
	second, err := Handler(w.On(w.Database).Site, options)
	check(w.T, err)
	servers := []http.Handler{first, second}
	var requests atomic.Int64
	return http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
		// A page's styles and icon would use up turns, and could leave every form to one server.
		if strings.HasPrefix(r.URL.Path, "/static/") {
			first.ServeHTTP(reply, r)
			return
		}
		servers[requests.Add(1)%2].ServeHTTP(reply, r)
	})
}
