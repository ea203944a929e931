package catalog

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// Draft returns what the environment would have if some documents were deployed,
// each as version 0. It is only for runs that are rolled back, and has no secrets.
func (l *Deployed) Draft(documents []*spec.Document) (_ *Deployed, err error) {
	draft := &Deployed{Project: l.Project, Env: l.Env, Captures: true, Code: l.Code, Tables: l.Tables, Definitions: l.Overlaid(documents)}
	if len(documents) > 0 {
		slices.SortStableFunc(draft.Definitions, func(a, b Definition) int { return byKindAndName(a.Version, b.Version) })
		if draft.Project, err = Check(draft.Definitions, l.Tables); err != nil {
			return nil, err
		}
	}
	// A run cannot be interrupted while it computes, so a generous limit would have it hold its rows for long.
	project := *draft.Project
	project.Settings.Limits.CPU = min(project.Settings.Limits.CPU, mostDraftCPU)
	draft.Project = &project
	draft.imagineLanes()
	return draft, nil
}

const mostDraftCPU = 10

// Overlaid returns the definitions that some documents leave as they are, and then each document as version 0.
func (l *Deployed) Overlaid(documents []*spec.Document) []Definition {
	definitions := slices.DeleteFunc(slices.Clone(l.Definitions), func(old Definition) bool {
		return slices.ContainsFunc(documents, func(d *spec.Document) bool { return d.Kind == old.Kind && d.Name == old.Name })
	})
	for _, d := range documents {
		definitions = append(definitions, unpublished(d.Kind, d.Name, 0, d))
	}
	return definitions
}

// Sketch returns the lanes and locks that a project would have if all of it were deployed.
func Sketch(p *spec.Project) *Deployed {
	sketch := &Deployed{Project: p}
	for _, name := range slices.Sorted(maps.Keys(p.Flows)) {
		sketch.Definitions = append(sketch.Definitions, unpublished(spec.KindFlow, name, 1, nil))
	}
	sketch.imagineLanes()
	return sketch
}

func unpublished(kind, name string, number int, document *spec.Document) Definition {
	d := Definition{Document: document}
	d.Kind, d.Name, d.Number, d.Live = kind, name, number, true
	return d
}

// imagineLanes compiles the flows, and gives them lanes that no database has.
func (l *Deployed) imagineLanes() {
	_ = l.compileVersions(nil, nil) // With no lanes, it reads nothing.
	var lanes []store.Lane
	for i, name := range l.MissingLanes() {
		lanes = append(lanes, store.Lane{ID: int64(i + 1), LaneName: name})
	}
	l.assignLanes(lanes)
	l.assignLocks()
}

// FirstLane returns the lane in which the runs of a flow's path, or with "" of its steps, start. It may be nil.
func (l *Deployed) FirstLane(flow, path string) *Lane {
	d, _ := l.Definition(spec.KindFlow, flow)
	if v := l.versions[versionKey{flow, d.Number}]; v != nil && v.programs[path] != nil {
		return l.byName[laneName(v.programs[path])]
	}
	return nil
}
