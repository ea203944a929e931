package spec

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/morrow-engine/morrow/internal/platform/outbound"
)

// A secret's host is a place to which it may be sent. It has one of these forms:
//
//	https://api.example.com        that scheme, host and port
//	https://*.example.com          the same for every name under a domain
//	https://{account}.example.com  the same, with the value of a secret in the name
//	{bank_url}                     the URL that a secret holds, and those under it
//	flow:sync                      any host, in the steps of one flow

const anyHostPrefix = "flow:"

var (
	// SecretReference matches a secret's name in braces.
	SecretReference = regexp.MustCompile(`\{[A-Za-z][\w.-]*\}`)

	leadingSecret = regexp.MustCompile(`^(` + SecretReference.String() + `)(?:[/?#]|$)`)
	anyHostOfFlow = regexp.MustCompile(`^` + anyHostPrefix + `[A-Za-z][\w-]*$`)
	// urlStart takes a URL's scheme, its host and port, and the character that ends those.
	urlStart = regexp.MustCompile(`^((?i:https?))://(?:[^/?#]*@)?([^/?#]*)([/?#]?)`)
)

// AnyHostOf returns the host that lets a flow send a secret wherever it chooses.
func AnyHostOf(flow string) string { return anyHostPrefix + flow }

// HostIn returns the host that stands for the URL in a secret.
func HostIn(secret string) string { return "{" + secret + "}" }

// ParseSecretHost returns the stored form of a host that a person has named. The scheme is https by default.
func ParseSecretHost(text string) (string, error) {
	if anyHostOfFlow.MatchString(text) || text != "" && SecretReference.FindString(text) == text {
		return text, nil
	}
	url := strings.TrimSuffix(text, "/")
	if !strings.Contains(url, "://") {
		url = "https://" + url
	}
	scheme, name, _ := strings.Cut(url, "://")
	domain, isWildcard := strings.CutPrefix(name, "*.")
	host := hostOfPrefix(scheme+"://"+domain, true)
	if host == "" || strings.ContainsAny(name, "/?#@,") {
		return "", fmt.Errorf("%q is not a host; write one such as api.example.com, *.example.com or http://localhost:8080, with no path", text)
	}
	if isWildcard {
		host = strings.Replace(host, "://", "://*.", 1)
	}
	return host, nil
}

// hostOfPrefix returns the host of the URLs that begin with a formula's Prefix, or "" if that does not settle it.
func hostOfPrefix(prefix string, whole bool) string {
	prefix = strings.TrimSpace(prefix)
	if parts := leadingSecret.FindStringSubmatch(prefix); parts != nil {
		return parts[1]
	}
	parts := urlStart.FindStringSubmatch(prefix)
	if parts == nil {
		return ""
	}
	scheme, name, end := parts[1], parts[2], parts[3]
	// Only a person may write a wildcard.
	if !whole && end == "" || strings.Contains(name, "*") {
		return ""
	}
	if SecretReference.MatchString(name) {
		return strings.ToLower(scheme) + "://" + name
	}
	return outbound.Origin(scheme + "://" + name)
}

// HostCovers reports whether a URL is at a host. expand puts secrets in place of their references, and
// gives "" if it cannot.
func HostCovers(host, url string, expand func(string) string) bool {
	origin := outbound.Origin(url)
	expanded := expand(host)
	if origin == "" || expanded == "" {
		return false
	}
	if leadingSecret.MatchString(host) {
		base, _, _ := strings.Cut(strings.TrimSpace(expanded), "#")
		return origin == outbound.Origin(base) && strings.HasPrefix(strings.TrimSpace(url), base)
	}
	if scheme, domain, isWildcard := strings.Cut(expanded, "*"); isWildcard && strings.Contains(host, "*") {
		return strings.HasPrefix(origin, scheme) && strings.HasSuffix(origin, domain)
	}
	return origin == outbound.Origin(expanded)
}
