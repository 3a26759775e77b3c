package mail

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http/httptest"
	"strings"
	"testing"

	gomail "github.com/wneessen/go-mail"

	"heldout/leaderboard/mail/mailtest"
)

// remote treats a server on loopback as it would one elsewhere. It trusts the roots alone.
func remote(t *testing.T, box *mailtest.Server, roots *x509.CertPool) *Server {
	s, err := NewServer("smtp://robot@example.com", mailtest.Password, "பணி <task@example.org>")
	if err != nil {
		t.Fatal(err)
	}
	dial := func(context.Context, string, string) (net.Conn, error) { return net.Dial("tcp", box.Address) }
	s.options = append(s.options, gomail.WithDialContextFunc(dial),
		gomail.WithTLSConfig(&tls.Config{RootCAs: roots, ServerName: "example.com"}))
	return s
}

func TestMailLeavesTheMachineOnlyUnderTLS(t *testing.T) {
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	roots := x509.NewCertPool()
	roots.AddCert(certified.Certificate())
	secure, plain := mailtest.Start(t, &tls.Config{Certificates: certified.TLS.Certificates}), mailtest.Start(t, nil)
	message := Message{To: "asha@example.org", Subject: "அறிவிப்பு", Text: "வணக்கம்\r\n.\r\n=3D"}

	if err := remote(t, plain, roots).Send(t.Context(), message); err == nil || plain.Take() != nil {
		t.Error("mail went to a server without STARTTLS")
	}
	if err := remote(t, secure, x509.NewCertPool()).Send(t.Context(), message); err == nil || secure.Take() != nil {
		t.Error("mail went to a server with an unknown certificate")
	}
	s := remote(t, secure, roots)
	if err := s.Send(t.Context(), message); err != nil {
		t.Fatal(err)
	}
	got := secure.Take()
	if len(got) != 1 || got[0].Subject != message.Subject || strings.TrimSpace(got[0].Text) != message.Text {
		t.Errorf("got %q, want %q", got, message)
	}

	secure.Busy.Store(2)
	for to, lasting := range map[string]bool{"asha@example.org": false, "nobody@example.org": true} {
		err := s.Send(t.Context(), Message{To: to})
		if err == nil || errors.Is(err, ErrRecipient) != lasting || strings.Contains(err.Error(), to) {
			t.Errorf("to %s: got %v", to, err)
		}
	}
}

func TestSMTPSSpeaksTLSFromTheStart(t *testing.T) {
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	roots := x509.NewCertPool()
	roots.AddCert(certified.Certificate())
	config := &tls.Config{Certificates: certified.TLS.Certificates}
	for name, c := range map[string]struct {
		box   *mailtest.Server
		roots *x509.CertPool
		mails int
	}{
		"a known certificate":    {mailtest.StartSMTPS(t, config), roots, 1},
		"an unknown certificate": {mailtest.StartSMTPS(t, config), x509.NewCertPool(), 0},
		"no TLS at first":        {mailtest.Start(t, config), roots, 0},
	} {
		s, err := NewServer("smtps://robot@"+c.box.Address, mailtest.Password, "task@example.org")
		if err != nil {
			t.Fatal(err)
		}
		s.options = append(s.options, gomail.WithTLSConfig(&tls.Config{RootCAs: c.roots, ServerName: "127.0.0.1"}))
		err = s.Send(t.Context(), Message{To: "asha@example.org", Text: "Hello"})
		if got := len(c.box.Take()); got != c.mails || (err == nil) != (c.mails == 1) {
			t.Errorf("%s: %d mails came, and the error is %v", name, got, err)
		}
	}
}

func TestAMistypedServerIsRefusedWithoutItsPassword(t *testing.T) {
	for address, words := range map[string]string{
		"smtp://robot:hunter2@127.0.0.1":  PasswordVariable,
		"smtp://robot:hunter2%@127.0.0.1": "smtp://USER@HOST",
		"smtp://robot@127.0.0.1":          "needs a password",
		"127.0.0.1:25":                    "smtp://USER@HOST",
		"smtp://127.0.0.1:99999":          "port",
	} {
		_, err := NewServer(address, "", "task@example.org")
		if err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want %q", address, err, words)
		}
	}
}
