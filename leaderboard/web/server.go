// Package web serves a site over HTTP: the JSON API and the pages. It decides
// nothing about competitions, which it leaves to site.
//
// routes.go lists every address with the kind of caller that may use it, and a
// handler gets only that caller. A handler returns an error, which errors.go turns
// into a status and a message in one place. Boards are asked for far more often
// than they change, so what is rendered from them is cached.
//
// # Forms
//
// A form needs only <form method="post"> in its template, and a handler that ends in
// settle, as those made by form do. The handler returns the next address, with
// "?done=NAME" for one of the notices. forms.go and addresses.go do the rest:
//
//   - A form that is sent twice, by a double click or a reload, to any server, is acted on
//     once. The second sending gets the first's redirect and cookies, or its page with a secret.
//   - A refusal shows the form's page again, at that page's address. Typed gives back what was typed.
//   - A form that leads to its own page keeps that page's number and filters.
//   - The notice travels in a cookie and shows once, so no link can make a page claim anything.
//   - If the session has ended, the visitor is asked to sign in, and then returns to the page,
//     where static/typed.js puts back what was typed.
//   - Opening a form's address leads to the nearest page above it, so put it below its page's.
package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"heldout/leaderboard"
	"heldout/leaderboard/site"
	"heldout/leaderboard/sso"
)

// DefaultMaxUpload is the most bytes that an upload may have, unless Options say otherwise.
const DefaultMaxUpload = 256 << 20

// Options are a server's settings. The zero value is safe.
type Options struct {
	// Log gets changes and failures at Info and above, and successful reads at Debug.
	Log *slog.Logger
	// TrustedProxies are the addresses or ranges whose X-Forwarded-For is believed.
	TrustedProxies []string
	MaxUpload      int64
	// Provider, if set, is offered beside passwords.
	Provider *sso.Provider
	// Baselines, if set, are run and posted for a competition that is made in the browser.
	Baselines site.QuickBaselines
}

// shared is what all requests use. It holds no way to the site: a handler reaches that only as its caller.
type shared struct {
	Options
	origins *http.CrossOriginProtection
	check   func(context.Context) error
	// pages are the patterns of the paths that can be opened.
	pages []string

	// boardJSON holds the API's replies, and strangerPages whole pages for those who are not signed in.
	boardJSON, strangerPages boardCache[[]byte]
	boardPieces              boardCache[*boardPieces]
}

// Handler returns the site's API and pages.
func Handler(s *site.Site, options Options) (http.Handler, error) {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	options.MaxUpload = cmp.Or(options.MaxUpload, DefaultMaxUpload)
	common := &shared{Options: options, origins: http.NewCrossOriginProtection(), check: s.Check}
	common.pages = pagePatterns(routes())

	gin.SetMode(gin.ReleaseMode)
	engine := gin.New()
	engine.HandleMethodNotAllowed = true
	engine.RemoteIPHeaders = []string{"X-Forwarded-For"}
	if err := engine.SetTrustedProxies(options.TrustedProxies); err != nil {
		return nil, fmt.Errorf("a trusted proxy must be an address or a range, such as 10.0.0.0/8: %w", err)
	}
	for _, r := range routes() {
		engine.Handle(r.method, r.path, common.serve(s, r))
		if r.method == http.MethodGet {
			engine.HEAD(r.path, common.serve(s, r))
		}
	}
	engine.NoRoute(common.serve(s, anyone("", "", func(*call) error {
		return leaderboard.Refuse(leaderboard.NotFound, "there is nothing at this address")
	})))
	engine.NoMethod(common.serve(s, anyone("", "", wrongMethod)))
	return engine, nil
}

// Serve answers on a listener until ctx ends, and then finishes the requests in hand.
func Serve(ctx context.Context, listener net.Listener, s *site.Site, options Options) error {
	handler, err := Handler(s, options)
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       patience,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(cmp.Or(options.Log, slog.Default()).Handler(), slog.LevelWarn),
	}
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(pacedListener{listener}) }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
		return server.Shutdown(context.WithoutCancel(ctx))
	}
}
