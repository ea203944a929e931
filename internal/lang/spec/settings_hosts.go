package spec

import (
	"errors"
	"net/url"
	"strconv"
	"strings"

	"github.com/morrow-engine/morrow/internal/platform/outbound"
)

// A Host has the limits on calls to one host. A Concurrency of 0 adapts to the host.
type Host struct {
	Concurrency int
	Rate        Rate
}

var hostForm = form{what: "a host", optional: []string{"concurrency", "rate"}}

// Host returns the limits on calls to a lower-case host:port, and whether the settings name it.
func (s *Settings) Host(hostPort string) (Host, bool) {
	if host, named := s.Hosts[hostPort]; named {
		return host, true
	}
	address := url.URL{Host: hostPort}
	host, named := s.Hosts[address.Hostname()]
	return host, named
}

func (r *reader) hosts(n *node) map[string]Host {
	hosts := map[string]Host{}
	for _, e := range r.entries(n, "a mapping from hosts to their limits, as in api.example.com: {rate: 10 per second}") {
		name, ok := parsed(r, e.key, "a host", parseHost)
		m := r.mapping(e.value, hostForm)
		host := Host{Concurrency: r.integer(m["concurrency"], 1, outbound.MaxConcurrency, 0)}
		host.Rate, _ = parsed(r, m["rate"], "a rate, such as 100 per minute", parseRate)
		if _, seen := hosts[name]; seen {
			r.problem(e.key.pos, "the host %s is given twice; case makes no difference", e.key.text)
		}
		if ok {
			hosts[name] = host
		}
	}
	return hosts
}

var errNotAHost = errors.New("write a host's whole name, with or without a port, such as api.example.com or localhost:8080, and no other part of a URL")

// parseHost returns a host in the spelling that Settings.Host looks for.
func parseHost(s string) (string, error) {
	u, err := url.Parse("//" + s)
	if err != nil || u.Host != s || u.Hostname() == "" || strings.ContainsAny(s, "*$,") || strings.HasSuffix(s, ":") {
		return "", errNotAHost
	}
	name := strings.ToLower(u.Hostname())
	if u.Port() == "" {
		return name, nil
	}
	port, err := strconv.ParseUint(u.Port(), 10, 16)
	if err != nil || port == 0 {
		return "", errors.New("a port is from 1 to 65535")
	}
	if strings.Contains(name, ":") {
		name = "[" + name + "]"
	}
	return name + ":" + strconv.FormatUint(port, 10), nil
}
