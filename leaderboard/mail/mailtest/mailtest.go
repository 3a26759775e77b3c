// Package mailtest runs an SMTP server on loopback, for tests.
package mailtest

import (
	"crypto/tls"
	"io"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/mail"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// The one account that the server lets send.
const (
	User     = "robot"
	Password = "the mail server's password"
)

// Mail is a message as its reader sees it. To is the envelope's recipient.
type Mail struct{ To, Subject, Text string }

// Link returns the first link in the text that holds a path.
func (m Mail) Link(path string) string {
	for word := range strings.FieldsSeq(m.Text) {
		if strings.Contains(word, path) {
			return word
		}
	}
	return ""
}

// Server keeps what it is sent. It has no mailbox whose name starts with "nobody".
type Server struct {
	Address string
	// Busy is how many more messages it turns away for the moment.
	Busy atomic.Int64

	mu   sync.Mutex
	kept []Mail
}

// Start runs a server until the test ends. With a configuration it offers STARTTLS.
func Start(t testing.TB, config *tls.Config) *Server { return serve(t, listen(t), config) }

// StartSMTPS runs a server that speaks TLS from the first byte, as smtps:// asks.
func StartSMTPS(t testing.TB, config *tls.Config) *Server {
	return serve(t, tls.NewListener(listen(t), config), config)
}

func listen(t testing.TB) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	return listener
}

func serve(t testing.TB, listener net.Listener, config *tls.Config) *Server {
	s := &Server{Address: listener.Addr().String()}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &session{s: s}, nil }))
	server.AllowInsecureAuth = true
	server.TLSConfig = config
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { server.Close() })
	return s
}

// Take returns what has come since the last call.
func (s *Server) Take() []Mail {
	s.mu.Lock()
	defer s.mu.Unlock()
	kept := s.kept
	s.kept = nil
	return kept
}

type session struct {
	s     *Server
	known bool
	to    string
}

func (*session) AuthMechanisms() []string { return []string{sasl.Plain} }
func (*session) Reset()                   {}
func (*session) Logout() error            { return nil }

func (s *session) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		if user != User || password != Password {
			return smtp.ErrAuthFailed
		}
		s.known = true
		return nil
	}), nil
}

func (s *session) Mail(string, *smtp.MailOptions) error {
	if !s.known {
		return smtp.ErrAuthRequired
	}
	return nil
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	if strings.HasPrefix(to, "nobody") {
		return &smtp.SMTPError{Code: 550, Message: "there is no " + to}
	}
	if s.s.Busy.Add(-1) >= 0 {
		return &smtp.SMTPError{Code: 451, Message: "try " + to + " later"}
	}
	s.to = to
	return nil
}

func (s *session) Data(r io.Reader) error {
	message, err := mail.ReadMessage(r)
	if err != nil {
		return err
	}
	subject, err := new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	if err != nil {
		return err
	}
	text, err := io.ReadAll(quotedprintable.NewReader(message.Body))
	s.s.mu.Lock()
	defer s.s.mu.Unlock()
	s.s.kept = append(s.s.kept, Mail{To: s.to, Subject: subject, Text: string(text)})
	return err
}
