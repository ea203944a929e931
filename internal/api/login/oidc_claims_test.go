package login

import "testing"

func TestGoogleVouchesOnlyForAddressesThatItHosts(t *testing.T) {
	for _, c := range []struct {
		issuer, email, hostedDomain string
		vouches                     bool
	}{
		{googleIssuer, "a@Gmail.com", "", true},
		{googleIssuer, "a@example.com", "example.com", true},
		{googleIssuer, "a@example.com", "", false},
		{googleIssuer, "a@notgmail.com", "", false},
		{"https://id.example.com", "a@example.com", "", true},
	} {
		if err := checkAuthority(c.issuer, c.email, c.hostedDomain); (err == nil) != c.vouches {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
