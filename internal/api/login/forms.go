package login

import (
	"errors"
	"net/http"
	"strings"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/store"
)

// Guard wraps a page so that a visitor who is not logged in is sent to log in first.
func (s *Site) Guard(page http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if errors.Is(s.checkLogin(r), access.ErrUnauthenticated) {
			http.Redirect(w, r, RedirectPath(r), http.StatusSeeOther)
			return
		}
		// The page holds no data, and shows any other error when the API gives it.
		page(w, r)
	}
}

func (s *Site) checkLogin(r *http.Request) error {
	if Secret(r) == "" {
		return access.ErrUnauthenticated
	}
	session, err := s.gate.Authenticate(r.Context(), store.LoginToken, Secret(r))
	if err != nil {
		return err
	}
	return session.Confirm(r.Context())
}

func (s *Site) showLogin(_ http.ResponseWriter, r *http.Request, p *page) error {
	err := s.checkLogin(r)
	if errors.Is(err, access.ErrUnauthenticated) {
		return nil
	}
	p.redirectTo = p.Next
	return err
}

func (s *Site) logIn(w http.ResponseWriter, r *http.Request, p *page) error {
	p.Email = strings.TrimSpace(r.PostForm.Get("email"))
	secret, err := s.gate.LogIn(r.Context(), access.Attempt{
		Email:    p.Email,
		Password: r.PostForm.Get("password"),
		From:     ClientAddress(r, s.options.Proxied),
	})
	if errors.Is(err, access.ErrUnauthenticated) || errors.Is(err, access.ErrThrottled) {
		s.NoteRefusal(r, p.Email, err)
	}
	return finishLogin(w, r, p, secret, err)
}

// NoteRefusal logs and audits a password, a token or an identity that was not accepted.
func (s *Site) NoteRefusal(r *http.Request, email string, reason error) {
	from := ClientAddress(r, s.options.Proxied)
	s.log.Warn("a login was refused", "from", from, "reason", reason)
	if err := s.gate.AuditFailedLogin(r.Context(), email, from, reason); err != nil {
		s.log.Error("a refusal could not be audited", "error", err)
	}
}

// finishLogin sets the login cookie and redirects to the next page, unless err is set. An empty secret
// clears the cookie.
func finishLogin(w http.ResponseWriter, r *http.Request, p *page, secret string, err error) error {
	if err == nil {
		setCookie(w, r, loginCookie, secret, access.LoginLife)
		p.redirectTo = p.Next
	}
	return err
}

func (s *Site) logOut(w http.ResponseWriter, r *http.Request, p *page) error {
	return finishLogin(w, r, p, "", s.gate.LogOut(r.Context(), Secret(r)))
}

// showLink returns the handler that shows the named page for a one-time link.
func (s *Site) showLink(name string, kind store.TokenKind) pageHandler {
	return func(_ http.ResponseWriter, r *http.Request, p *page) (err error) {
		p.Name = name
		p.Email, err = s.gate.LinkOwner(r.Context(), kind, p.Token)
		return err
	}
}

func (s *Site) setUp(w http.ResponseWriter, r *http.Request, p *page) error {
	p.Name = "set-up"
	p.Email = strings.TrimSpace(r.PostForm.Get("email"))
	password, err := confirmedPassword(r)
	if err != nil {
		return err
	}
	secret, err := s.gate.SetUp(r.Context(), p.Token, p.Email, password)
	return finishLogin(w, r, p, secret, err)
}

func (s *Site) choosePassword(w http.ResponseWriter, r *http.Request, p *page) error {
	if err := s.showLink("password", store.Invitation)(w, r, p); err != nil {
		return err
	}
	password, err := confirmedPassword(r)
	if err != nil {
		return err
	}
	secret, err := s.gate.Accept(r.Context(), p.Token, password)
	return finishLogin(w, r, p, secret, err)
}

// confirmedPassword returns the form's new password, if both boxes agree.
func confirmedPassword(r *http.Request) (string, error) {
	password := r.PostForm.Get("password")
	if password != r.PostForm.Get("again") {
		return "", store.Mark(errors.New("the two passwords differ"), store.ErrRejected)
	}
	return password, nil
}
