package catalog

import (
	"context"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// ChangeHosts allows a secret to go to some hosts and no longer to others, and returns all that it then has.
func (c *Catalog) ChangeHosts(ctx context.Context, env, name string, allow, disallow []string) (hosts []string, err error) {
	if err := checkSecretName(name); err != nil {
		return nil, err
	}
	err = c.Transact(ctx, store.Deploy, env, func(tx *store.Tx, deployed *Deployed) error {
		hosts = deployed.HostsOf(name)
		for _, text := range disallow {
			host, err := spec.ParseSecretHost(text)
			if err != nil {
				return store.Mark(err, store.ErrRejected)
			}
			if !slices.Contains(deployed.HostsOf(name), host) {
				return store.NotFoundf("%s is not among the hosts of the secret %q in %s; see them with: morrow secret list", host, name, env)
			}
			hosts = slices.DeleteFunc(hosts, func(h string) bool { return h == host })
			tx.DisallowHost(store.SecretHost{Secret: name, Host: host})
		}
		for _, text := range allow {
			host, err := spec.ParseSecretHost(text)
			if err != nil {
				return store.Mark(err, store.ErrRejected)
			}
			hosts = append(hosts, host)
			tx.AllowHost(store.SecretHost{Secret: name, Host: host})
		}
		return nil
	})
	slices.Sort(hosts)
	return slices.Compact(hosts), err
}

// HostsOf returns the hosts that are allowed for a secret, in order.
func (d *Deployed) HostsOf(secret string) []string {
	hosts := []string{}
	for _, h := range d.secretHosts {
		if h.Secret == secret {
			hosts = append(hosts, h.Host)
		}
	}
	return hosts
}

// HasHost reports whether a secret has that very host. One that is a URL always has itself, since
// an admin named the host by setting it.
func (d *Deployed) HasHost(secret, host string) bool {
	return host == spec.HostIn(secret) || slices.Contains(d.secretHosts, store.SecretHost{Secret: secret, Host: host})
}

// MaySend implements flow.Environment.
func (d *Deployed) MaySend(secret, flow, url string) bool {
	return d.standsIn(secret) || d.HasHost(secret, spec.AnyHostOf(flow)) || d.covers(secret, url)
}

func (d *Deployed) covers(secret, url string) bool {
	hosts := append(d.HostsOf(secret), spec.HostIn(secret))
	return slices.ContainsFunc(hosts, func(host string) bool { return spec.HostCovers(host, url, d.expand) })
}

// Refuses reports whether it is known before any call that a use's host is not among those of its secret.
func (d *Deployed) Refuses(use spec.SecretUse) bool {
	if use.Host == "" || d.standsIn(use.Secret) || d.HasHost(use.Secret, use.Host) {
		return false
	}
	address := use.URL
	if strings.Contains(use.Host, "://") && d.expand(address) == "" {
		address = use.Host // Only its path or its password is unknown.
	}
	url := d.expand(address)
	return url != "" && !d.covers(use.Secret, url)
}

// expand puts secrets in place of their names in braces. It returns "" if one cannot be opened.
func (d *Deployed) expand(text string) string {
	if !strings.Contains(text, "{") {
		return text
	}
	complete := true
	text = spec.SecretReference.ReplaceAllStringFunc(text, func(reference string) string {
		secret, err := d.Secret(strings.Trim(reference, "{}"))
		complete = complete && err == nil
		return secret
	})
	if !complete {
		return ""
	}
	return text
}
