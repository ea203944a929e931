package catalog

import (
	"errors"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Version is one version of a flow, compiled.
type Version struct {
	Name   string
	Number int
	// Flow is nil if the version no longer fits the other definitions, and Problem says why.
	Flow    *spec.Flow
	Problem error
	// Paused is set if a paused run may be in it.
	Paused bool
	// Fired is set if a firing may have runs still to start in it.
	Fired bool

	// programs has the steps under "", and each path under its name.
	programs map[string]*flow.Program
}

// A versionKey with the number 0 stands for the deployed version.
type versionKey struct {
	name   string
	number int
}

// compileVersions compiles each flow's current version, and the older ones that stored or failed runs are in.
func (d *Deployed) compileVersions(tx *store.Tx, lanes []store.Lane) error {
	d.versions = map[versionKey]*Version{}
	for _, def := range d.Definitions {
		if def.Kind != spec.KindFlow {
			continue
		}
		v := d.addVersion(def.Name, def.Number, d.Flows[def.Name])
		if v.Flow == nil {
			_, v.Problem = d.CheckFlow(def.Document)
		}
		if def.Live {
			d.versions[versionKey{def.Name, 0}] = v
		}
	}
	for _, lane := range lanes {
		if lane.HasWork || lane.HasFailed {
			if err := d.compilePinned(tx, lanes, lane.Flow, lane.Pinned, lane, map[*Version]bool{}); err != nil {
				return err
			}
		}
	}
	return nil
}

// compilePinned compiles a version that the runs of the lane "by" are in. They may be inside any
// version of a subflow that could pause, each of which has a lane.
func (d *Deployed) compilePinned(tx *store.Tx, lanes []store.Lane, name string, number int, by store.Lane, seen map[*Version]bool) error {
	v := d.versions[versionKey{name, number}]
	if v == nil {
		stored, err := tx.Version(spec.KindFlow, name, number)
		if errors.Is(err, store.ErrNotFound) {
			return nil // The flow was deleted, with only failed runs left in it.
		}
		if err != nil {
			return err
		}
		document, err := Parse(stored)
		if err != nil {
			return err
		}
		f, problem := d.CheckFlow(document)
		if problem != nil {
			f = nil
		}
		v = d.addVersion(name, number, f)
		v.Problem = problem
	}
	if by.Starter == byFirings {
		v.Fired = v.Fired || by.HasWork
	} else {
		v.Paused = v.Paused || by.HasWork
	}
	if seen[v] || v.Flow == nil {
		return nil
	}
	seen[v] = true
	for _, lane := range lanes {
		if lane.Pinned > 0 && lane.Path == "" && slices.Contains(v.Flow.Calls(), lane.Flow) {
			if err := d.compilePinned(tx, lanes, lane.Flow, lane.Pinned, by, seen); err != nil {
				return err
			}
		}
	}
	return nil
}

// addVersion compiles a flow's steps and paths. f is nil if the version does not load.
func (d *Deployed) addVersion(name string, number int, f *spec.Flow) *Version {
	v := &Version{Name: name, Number: number, Flow: f, programs: map[string]*flow.Program{}}
	d.Versions = append(d.Versions, v)
	d.versions[versionKey{name, number}] = v
	if f == nil {
		return v
	}
	if len(f.Body.Steps) > 0 {
		v.programs[""] = flow.Compile(d.Project, f, number, nil)
	}
	for _, p := range f.Paths {
		v.programs[p.Name] = flow.Compile(d.Project, f, number, p)
	}
	return v
}

// programsOf returns the steps of every version of a flow that is compiled.
func (d *Deployed) programsOf(name string) (programs []*flow.Program) {
	for _, v := range d.Versions {
		if v.Name == name && v.programs[""] != nil {
			programs = append(programs, v.programs[""])
		}
	}
	return programs
}
