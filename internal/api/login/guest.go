package login

import (
	"crypto/subtle"
	"net/http"

	"github.com/morrow-engine/morrow/internal/data/access"
)

const guestPath = "/login/demo"

// A Guest is the user whom the demo lets in by a link, which works for as long as the demo runs.
type Guest struct{ User, Secret string }

// Link returns the path that logs the guest in.
func (g Guest) Link() string { return guestPath + "?token=" + g.Secret }

func (s *Site) logInGuest(w http.ResponseWriter, r *http.Request, p *page) error {
	guest := s.options.Guest
	if subtle.ConstantTimeCompare([]byte(p.Token), []byte(guest.Secret)) == 0 {
		return access.ErrInvalidLink
	}
	secret, err := s.gate.LogInWithoutExpiry(r.Context(), guest.User)
	return finishLogin(w, r, p, secret, err)
}
