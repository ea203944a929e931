package spec

import (
	"errors"
	"net/url"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

var settingsForm = form{
	what:     "the settings",
	optional: []string{"zone", "default_user", "error_emails", "url", "vars", "limits", "hosts", "keep_history", "sweep", "kind", "description"},
}

var defaultSweep = calendar.Span{N: 1, Unit: calendar.Hour}

func (c *checker) settings(d *Document) {
	s := &c.project.Settings
	m := c.mapping(d.root, settingsForm)
	s.Zone = c.zone(m["zone"], s.Zone)
	if user, ok := c.address(m["default_user"]); ok {
		s.DefaultUser = user
	}
	for _, n := range c.oneOrMore(m["error_emails"], "email addresses") {
		if address, ok := c.address(n); ok {
			s.ErrorEmails = append(s.ErrorEmails, address)
		}
	}
	if address, ok := parsed(&c.reader, m["url"], "a URL", parseBaseURL); ok {
		s.URL = address
	}
	s.Limits = c.limits(m["limits"])
	s.Hosts = c.hosts(m["hosts"])
	s.KeepHistory = c.span(m["keep_history"])
	if n := m["sweep"]; n.is(scalarNode) && (n.text == "off" || n.text == "false") {
		s.Sweep = calendar.Span{}
	} else if n != nil {
		s.Sweep = c.span(n)
	}
	if m["vars"] == nil {
		return
	}
	passed := c.passes(d, func() { c.readVars(m["vars"]) })
	if !passed || !m.has("vars") {
		c.project.vars = value.Type{}
		s.Vars = nil
	}
}

// parseBaseURL reads a URL to which a path can be added.
func parseBaseURL(s string) (string, error) {
	u, err := url.Parse(s)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || strings.ContainsAny(s, "?# ") {
		return "", errors.New("write the address at which people reach Morrow, such as https://morrow.example.com, with no user and no query")
	}
	return strings.TrimRight(s, "/"), nil
}

// readVars gives vars one type in all environments, so that a flow is checked
// once. A key that an environment lacks is null there.
func (c *checker) readVars(n *node) {
	type setting struct {
		environment, key string
		node             *node
	}
	var settings []setting
	s := c.newScope(c.project.Settings.Zone)
	types := map[string]value.Type{}
	values := map[string]map[string]value.Value{}
	for _, environment := range c.entries(n, "a mapping from environments to their values") {
		values[environment.key.text] = map[string]value.Value{}
		for _, e := range c.entries(environment.value, "a mapping of this environment's values, as in production: {name: value}") {
			x := s.untyped(e.value)
			key := e.key.text
			if x == nil {
				continue
			}
			t, ok := formula.Unify(types[key], x.Type())
			if !ok {
				c.problem(e.value.pos, "vars.%s is %s here, but %s in another environment", key, x.Type(), types[key])
				continue
			}
			types[key] = t
			settings = append(settings, setting{environment: environment.key.text, key: key, node: e.value})
		}
	}
	for _, v := range settings {
		values[v.environment][v.key], _ = s.constant(v.node, s.convert(v.node, s.untyped(v.node), types[v.key]))
	}
	c.project.vars = value.Type{Kind: value.Map, Fields: types}
	c.project.Settings.Vars = map[string]value.Value{}
	for environment, entries := range values {
		c.project.Settings.Vars[environment] = value.NewMap(entries)
	}
}
