package login

import (
	"errors"
	"net/http"
	"strings"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/store"
)

// Guard sends a visitor who is not logged in to do so, and to come back.
func (s *Site) Guard(page http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if errors.Is(s.checkLogin(r), access.ErrUnknown) {
			http.Redirect(w, r, Detour(r), http.StatusSeeOther)
			return
		}
		// The page holds no data, and shows any other error when the API gives it.
		page(w, r)
	}
}

func (s *Site) checkLogin(r *http.Request) error {
	if Secret(r) == "" {
		return access.ErrUnknown
	}
	pass, err := s.gate.Admit(r.Context(), store.LoginToken, Secret(r))
	if err != nil {
		return err
	}
	return pass.Confirm(r.Context())
}

func (s *Site) showLogin(_ http.ResponseWriter, r *http.Request, p *page) error {
	err := s.checkLogin(r)
	if errors.Is(err, access.ErrUnknown) {
		return nil
	}
	p.goTo = p.Next
	return err
}

func (s *Site) logIn(w http.ResponseWriter, r *http.Request, p *page) error {
	p.Email = strings.TrimSpace(r.PostForm.Get("email"))
	secret, err := s.gate.LogIn(r.Context(), access.Attempt{Email: p.Email, Password: r.PostForm.Get("password"), From: From(r, s.options.Proxied)})
	return enter(w, r, p, secret, err)
}

// enter gives the browser its login, unless there is an error in place of one.
func enter(w http.ResponseWriter, r *http.Request, p *page, secret string, err error) error {
	if err == nil {
		setCookie(w, r, loginCookie, secret, access.LoginLife)
		p.goTo = p.Next
	}
	return err
}

func (s *Site) logOut(w http.ResponseWriter, r *http.Request, p *page) error {
	return enter(w, r, p, "", s.gate.LogOut(r.Context(), Secret(r)))
}

func (s *Site) showLink(name string, kind store.TokenKind) action {
	return func(_ http.ResponseWriter, r *http.Request, p *page) (err error) {
		p.Name = name
		p.Email, err = s.gate.Peek(r.Context(), kind, p.Token)
		return err
	}
}

func (s *Site) setUp(w http.ResponseWriter, r *http.Request, p *page) error {
	p.Name, p.Email = "set-up", strings.TrimSpace(r.PostForm.Get("email"))
	password, err := typedTwice(r)
	if err != nil {
		return err
	}
	secret, err := s.gate.SetUp(r.Context(), p.Token, p.Email, password)
	return enter(w, r, p, secret, err)
}

func (s *Site) choosePassword(w http.ResponseWriter, r *http.Request, p *page) error {
	if err := s.showLink("password", store.Invitation)(w, r, p); err != nil {
		return err
	}
	password, err := typedTwice(r)
	if err != nil {
		return err
	}
	secret, err := s.gate.Accept(r.Context(), p.Token, password)
	return enter(w, r, p, secret, err)
}

func typedTwice(r *http.Request) (string, error) {
	password := r.PostForm.Get("password")
	if password != r.PostForm.Get("again") {
		return "", store.Mark(errors.New("the two passwords differ"), store.ErrRejected)
	}
	return password, nil
}
