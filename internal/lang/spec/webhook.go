package spec

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/platform/webhook"
)

// A Webhook says how a signed call from outside becomes an event.
type Webhook struct {
	// Verify is stripe, standard, github or hmac, and Secret the name of a secret.
	Verify, Secret string
	// Header, for hmac only, names the header that has the signature. It may be "".
	Header string

	// Each of these may be nil.
	condition, id, data *formula.Expr

	shape Shape
	zone  *time.Location
}

const (
	bodySlot = formula.FirstFree + iota
	headersSlot
)

// Extract returns the id, which may be "", and the data of the event that a call
// stands for, or reports that the call is not wanted. The data has yet to be
// accepted. What the call leaves null is not in it, and so takes its default.
func (w *Webhook) Extract(body value.Value, headers map[string]string, now time.Time) (id string, data map[string]value.Value, wanted bool, err error) {
	lowered := make(map[string]value.Value, len(headers))
	for name, text := range headers {
		lowered[strings.ToLower(name)] = value.NewText(text)
	}
	env := &formula.Env{Vars: make([]value.Value, headersSlot+1), Now: now, Zone: w.zone, Budget: formula.DefaultBudget}
	env.Vars[bodySlot] = body
	env.Vars[headersSlot] = value.NewMap(lowered)
	if wanted, err = w.condition.Holds(env); err != nil {
		return "", nil, false, fmt.Errorf("if: %w", err)
	}
	if !wanted {
		return "", nil, false, nil
	}
	if w.id != nil {
		v, err := w.id.Eval(env)
		if err != nil {
			return "", nil, false, fmt.Errorf("id: %w", err)
		}
		id = v.Text()
	}
	if w.data != nil {
		if body, err = w.data.Eval(env); err != nil {
			return "", nil, false, fmt.Errorf("data: %w", err)
		}
	}
	return id, w.fieldsOf(body), true, nil
}

// fieldsOf picks the event's fields out of a map.
func (w *Webhook) fieldsOf(source value.Value) map[string]value.Value {
	data := map[string]value.Value{}
	for _, f := range w.shape {
		switch v, _ := source.Entry(f.Name); {
		case v.IsNull():
		case f.Type.Kind == value.Text && v.Kind().Ordered(): // As ${body.name} would, for senders' numeric ids.
			data[f.Name] = value.NewText(v.String())
		default:
			data[f.Name] = v
		}
	}
	return data
}

var (
	webhookForm = form{what: "a webhook", required: []string{"verify", "secret"}, optional: []string{"header", "if", "id", "data"}}

	headersType       = value.Type{Kind: value.Map, Elem: &value.Type{Kind: value.Text}}
	headerNamePattern = regexp.MustCompile("^[\\w!#$%&'*+.^`|~-]+$")
)

// webhook takes nil for an event whose fields could not be read.
func (c *checker) webhook(n *node, to *recipient) *Webhook {
	m := c.mapping(n, webhookForm)
	w := &Webhook{zone: c.project.Settings.Zone}
	w.Verify = c.oneOf(m["verify"], "way to verify", webhook.Schemes())
	w.Secret, _ = c.text(m["secret"])
	if m["secret"].isTemplate() || strings.HasPrefix(w.Secret, "whsec_") {
		c.problem(m["secret"].pos, "secret takes the name of a secret, such as stripe_signing; its value is kept outside the project")
	}
	w.Header = c.headerName(m["header"])
	if w.Header != "" && w.Verify != "" && w.Verify != "hmac" {
		c.problem(m["header"].pos, "%s has a header of its own; header goes with verify: hmac", w.Verify)
	}
	s := c.newScope(w.zone)
	s.bind("body", bodySlot, value.TypeOf(value.JSON))
	s.bind("headers", headersSlot, headersType)
	w.condition = s.condition(m["if"])
	w.id = s.textTemplate(m["id"], formula.CompileTemplate)
	if m["data"] != nil {
		w.data = s.given(to, m["data"].pos, m["data"])
	}
	if to != nil {
		w.shape = to.shape
	}
	return w
}

func (r *reader) headerName(n *node) string {
	name, _ := parsed(r, n, "the name of a header", func(s string) (string, error) {
		if !headerNamePattern.MatchString(s) {
			return "", fmt.Errorf("%q cannot be the name of a header", s)
		}
		return s, nil
	})
	return name
}
