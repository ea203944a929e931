package login

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"
)

const (
	loginCookie = "morrow_login"
	// Browsers let no other host, not even a sibling, set a cookie whose name begins like this.
	hostPrefix = "__Host-"
)

// needsHTTPS reports whether cookies must be Secure, which is everywhere but on the browser's own
// machine.
func needsHTTPS(r *http.Request) bool {
	return r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" || !isLoopback(r.Host)
}

func isLoopback(host string) bool {
	if bare, _, err := net.SplitHostPort(host); err == nil {
		host = bare
	}
	address, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return host == "localhost" || err == nil && address.IsLoopback()
}

func cookieName(r *http.Request, name string) string {
	if needsHTTPS(r) {
		return hostPrefix + name
	}
	return name
}

// setCookie sets a cookie, or removes it if content is "". SameSite is Lax rather than Strict, so that
// a link in an email opens logged in.
func setCookie(w http.ResponseWriter, r *http.Request, name, content string, life time.Duration) {
	if content == "" {
		life = -time.Second
	}
	http.SetCookie(w, &http.Cookie{
		Name: cookieName(r, name), Value: content, Path: "/", MaxAge: int(life.Seconds()),
		Secure: needsHTTPS(r), HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
}

func readCookie(r *http.Request, name string) string {
	if c, err := r.Cookie(cookieName(r, name)); err == nil {
		return c.Value
	}
	return ""
}

// Secret returns the login that a request's cookie holds, or "".
func Secret(r *http.Request) string { return readCookie(r, loginCookie) }

// ErrCrossOrigin reports a request that another site may have had the browser make.
var ErrCrossOrigin = errors.New("a browser's login can change things only from Morrow's own pages")

var origins = http.NewCrossOriginProtection()

// CheckOrigin refuses a write unless the browser says that it comes from one of this server's pages.
func CheckOrigin(r *http.Request) error {
	if r.Method == http.MethodGet || r.Method == http.MethodHead {
		return nil
	}
	// The standard library accepts a request that has neither header, and Morrow does not.
	originUnknown := r.Header.Get("Sec-Fetch-Site") == "" && r.Header.Get("Origin") == ""
	if originUnknown || origins.Check(r) != nil {
		return ErrCrossOrigin
	}
	return nil
}

// ClientAddress returns the network address that a request came from. Behind a proxy, that is the last
// entry of X-Forwarded-For.
func ClientAddress(r *http.Request, proxied bool) string {
	host, _, _ := net.SplitHostPort(r.RemoteAddr)
	forwarded := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
	if proxied && forwarded != "" {
		host = strings.TrimSpace(forwarded[strings.LastIndex(forwarded, ",")+1:])
	}
	// One subscriber has a whole range of IPv6 addresses.
	if address, err := netip.ParseAddr(host); err == nil && address.Unmap().Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return host
}
