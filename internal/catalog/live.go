package catalog

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/morrow-engine/morrow/internal/flow"
	"github.com/morrow-engine/morrow/internal/spec"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/value"
)

// Live is what one environment has deployed. It never changes.
type Live struct {
	*spec.Project
	// Definitions are in order of kind and name.
	Definitions []Definition
	// Lanes has every lane that the environment has ever had.
	Lanes map[int64]*Lane
	// LanesOf has the lanes of each object that a flow still has, in order of age.
	LanesOf map[*value.Object][]*Lane
	// Captures is set if email is kept and not sent.
	Captures bool

	generation int64
}

// A Definition is a deployment, parsed.
type Definition struct {
	store.Deployment
	Document *spec.Document
}

// A Lane is a flow's steps or one of its paths, as it is deployed now.
type Lane struct {
	store.Lane
	Version int
	// Deployed is false once the flow is undeployed. Its timers still follow their records.
	Deployed bool
	// Program is nil if the flow no longer has this lane, or no longer fits the
	// objects. The fields below are then unset.
	Program *flow.Program
	Def     *spec.Flow
	// PathDef is nil for the steps.
	PathDef *spec.Path
	Batch   int
	Vars    value.Value
	// Locks keep a batch apart from those of other workers that could affect it.
	Locks []store.Lock
}

// Load compiles the definitions that a transaction sees.
func Load(tx *store.Tx) (*Live, error) {
	live := &Live{Lanes: map[int64]*Lane{}, LanesOf: map[*value.Object][]*Lane{}, generation: tx.Generation}
	deployments, err := tx.Deployments()
	if err != nil {
		return nil, err
	}
	if err := live.check(deployments); err != nil {
		return nil, fmt.Errorf("what is deployed in %s does not load:\n%w", tx.Env, err)
	}
	if live.Captures, err = tx.Captures(); err != nil {
		return nil, err
	}
	lanes, err := tx.Lanes()
	for _, stored := range lanes {
		lane := live.compile(stored, live.Settings.Vars[tx.Env])
		if live.Lanes[lane.ID] = lane; lane.Program != nil {
			live.LanesOf[lane.Def.Object] = append(live.LanesOf[lane.Def.Object], lane)
		}
	}
	live.assignLocks()
	return live, err
}

// Parse reads a stored version.
func Parse(v store.Version) (*spec.Document, error) {
	documents, err := spec.Parse([]spec.File{{Name: fmt.Sprintf("%s %s (version %d)", v.Kind, v.Name, v.Number), Text: v.Source}})
	if err != nil {
		return nil, err
	}
	return documents[0], nil
}

func (l *Live) check(deployments []store.Deployment) (err error) {
	var all, deployed []*spec.Document
	for _, d := range deployments {
		document, err := Parse(d.Version)
		if err != nil {
			return err
		}
		l.Definitions, all = append(l.Definitions, Definition{d, document}), append(all, document)
		if d.Live {
			deployed = append(deployed, document)
		}
	}
	// An undeployed flow may well name a field that has since been dropped.
	if l.Project, err = spec.Check(all); err != nil {
		_, err = spec.Check(deployed)
	}
	return err
}

// Definition returns the environment's definition of that kind and name, if it has one.
func (l *Live) Definition(kind, name string) (Definition, bool) {
	i, found := slices.BinarySearchFunc(l.Definitions, 0, func(d Definition, _ int) int {
		return cmp.Or(cmp.Compare(d.Kind, kind), cmp.Compare(d.Name, name))
	})
	if !found {
		return Definition{}, false
	}
	return l.Definitions[i], true
}

// LanesFor returns the lanes that a flow needs, without their ids.
func LanesFor(f *spec.Flow) (lanes []store.Lane) {
	lane := store.Lane{Flow: f.Name}
	if f.Object != nil {
		lane.Object = f.Object.Name
	}
	if len(f.Body.Steps) > 0 {
		lanes = append(lanes, lane)
	}
	for _, p := range f.Paths {
		lane.Path = p.Name
		lanes = append(lanes, lane)
	}
	return lanes
}

func (l *Live) compile(stored store.Lane, vars value.Value) *Lane {
	definition, _ := l.Definition(spec.KindFlow, stored.Flow)
	lane := &Lane{Lane: stored, Version: definition.Number, Deployed: definition.Live}
	f := l.Flows[stored.Flow]
	if stored.ID = 0; f == nil || !slices.Contains(LanesFor(f), stored) {
		return lane
	}
	body := f.Body
	for _, p := range f.Paths {
		if p.Name == stored.Path {
			lane.PathDef, body = p, p.Body
		}
	}
	lane.Def, lane.Batch, lane.Vars, lane.Program = f, body.Batch, vars, flow.Compile(l.Project, f, body)
	return lane
}
