package spec

import (
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A SecretUse is what an http step does with one secret, as far as is known before it runs.
type SecretUse struct {
	Secret string
	// Host is where it goes, in a form that ParseSecretHost gives, and URL how the address begins.
	// Both are "" if only the call will tell.
	Host, URL string
	// Address is the source of the expression that gives the host.
	Address string
	// Examining is the source of the step's expressions that do more with a secret than send it whole.
	Examining string
}

// SecretUses returns what the flow's own steps do with secrets, in an environment that has those vars.
func (f *Flow) SecretUses(vars value.Value) (uses []SecretUse) {
	for _, h := range f.requests {
		var secrets []string
		for _, x := range h.describe().Expressions {
			secrets = append(secrets, x.Secrets()...)
		}
		if secrets == nil {
			continue
		}
		for _, use := range f.destinations(h, vars) {
			use.Examining = h.examining()
			for _, use.Secret = range secrets {
				if !slices.Contains(uses, use) {
					uses = append(uses, use)
				}
			}
		}
	}
	return uses
}

// destinations returns where a request goes. A Host header is a second place, since a proxy goes by it.
func (f *Flow) destinations(h *HTTP, vars value.Value) []SecretUse {
	url, whole := h.URL.Prefix(vars, f.Zone)
	all := []SecretUse{destination(h.URL, url, whole)}
	if h.hostHeader == nil {
		return all
	}
	scheme, _, _ := strings.Cut(url, "://")
	if host, whole := h.hostHeader.Prefix(vars, f.Zone); host != "" || !whole {
		all = append(all, destination(h.hostHeader, scheme+"://"+host, whole))
	}
	return all
}

func destination(address *formula.Expr, prefix string, whole bool) SecretUse {
	use := SecretUse{Address: address.Source(), Host: hostOfPrefix(prefix, whole)}
	if use.Host != "" {
		use.URL = prefix
	}
	return use
}

func (h *HTTP) examining() string {
	var sources []string
	for _, x := range h.describe().Expressions {
		// Whether a method is valid tells of its text.
		if x.ExaminesSecrets() || x == h.Method && x.UsesSecrets() {
			sources = append(sources, x.Source())
		}
	}
	return strings.Join(sources, ", ")
}
