package deploy

import (
	"cmp"
	"errors"
	"slices"

	"github.com/morrow-engine/morrow/internal/catalog"
	"github.com/morrow-engine/morrow/internal/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Plan is what a deploy does, or did, in one environment.
type Plan struct {
	Env      string     `json:"env"`
	Changes  []Change   `json:"changes"`
	Paths    []PathWork `json:"paths" doc:"What became of the timers of the paths that the deploy touched."`
	Warnings []string   `json:"warnings"`

	before  *catalog.Live
	after   *spec.Project
	wanted  []catalog.Definition
	surveys []int64
}

// An Action is what a deploy does with a definition.
type Action string

// The actions.
const (
	Created    Action = "create"
	Updated    Action = "update"
	Undeployed Action = "undeploy"
	Published  Action = "publish"
	Unchanged  Action = "unchanged"
	// Kept is a definition that is deployed, but is no part of this deploy.
	Kept Action = "kept"
)

// A Change is what a deploy does with one definition.
type Change struct {
	Kind    string   `json:"kind"`
	Name    string   `json:"name"`
	Action  Action   `json:"action" enum:"create,update,undeploy,publish,unchanged,kept"`
	Version int      `json:"version"`
	Details []string `json:"details,omitempty" doc:"The changes to an object's fields."`
}

// PathWork is what became of the timers of one path.
type PathWork struct {
	Flow string `json:"flow"`
	Path string `json:"path"`
	store.Tally
}

func newPlan(env string, live *catalog.Live, wanted []catalog.Definition, o Options) (*Plan, error) {
	p := &Plan{Env: env, Paths: []PathWork{}, Warnings: []string{}, before: live, wanted: wanted}
	after := slices.Clone(wanted)
	for _, d := range wanted {
		p.Changes = append(p.Changes, Change{Kind: d.Kind, Name: d.Name, Action: actionFor(d, live, o), Version: d.Number})
	}
	for _, d := range live.Definitions {
		if p.change(d.Kind, d.Name) != nil {
			continue
		}
		if after = append(after, d); d.Live {
			p.Changes = append(p.Changes, Change{Kind: d.Kind, Name: d.Name, Action: Kept, Version: d.Number})
		}
	}
	slices.SortStableFunc(p.Changes, func(a, b Change) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name)) })
	var problems error
	p.after, problems = catalog.Check(after)
	// A flow that a lost field would break is better told of in those words.
	if err := p.compareObjects(o); err != nil && (problems == nil || errors.Is(err, errInUse)) {
		return nil, err
	}
	for _, warning := range p.after.Warnings {
		p.Warnings = append(p.Warnings, warning.String())
	}
	return p, problems
}

func actionFor(d catalog.Definition, live *catalog.Live, o Options) Action {
	switch current, _ := live.Definition(d.Kind, d.Name); {
	case o.PublishOnly && d.PublishedAt.IsZero():
		return Published
	case o.PublishOnly || current.Live == d.Live && current.Number == d.Number:
		return Unchanged
	case !d.Live:
		return Undeployed
	case !current.Live:
		return Created
	default:
		return Updated
	}
}

func (p *Plan) change(kind, name string) *Change {
	if i := slices.IndexFunc(p.Changes, func(c Change) bool { return c.Kind == kind && c.Name == name }); i >= 0 {
		return &p.Changes[i]
	}
	return nil
}

// alters reports whether the plan changes what is live of a definition.
func (p *Plan) alters(kind, name string) bool {
	c := p.change(kind, name)
	return c != nil && (c.Action == Created || c.Action == Updated || c.Action == Undeployed)
}
