package catalog

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/action"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/platform/vault"
	"github.com/morrow-engine/morrow/internal/store"
)

// Deployed is what one environment has deployed. It never changes.
type Deployed struct {
	*spec.Project
	Env string
	// Definitions are in order of kind and name.
	Definitions []Definition
	// Lanes has every lane that the environment has ever had.
	Lanes map[int64]*Lane
	// LanesOf has the lanes of each object that can run, in order of age.
	LanesOf map[*value.Object][]*Lane
	// Follows has, for each object, the paths through refs that any lane or arm follows.
	Follows map[*value.Object][]formula.Path
	// Captures is set if email and HTTP calls are kept, and not sent.
	Captures bool
	Vault    *vault.Vault
	// Code has the actions of this process.
	Code action.Set

	// Tables has the snapshots of the attached objects' tables, and MismatchedLanes the
	// lanes that need something that those have lost.
	Tables          spec.Tables
	MismatchedLanes []*Lane

	// Pauses is set if there can be any arms.
	Pauses bool
	// Versions are the flows' current versions, and the older ones that runs are still in.
	Versions []*Version
	// Triggered has the lanes that each event starts.
	Triggered map[string][]*Lane
	// Awaited has each event that an arm may wait for, with the fields by which arms find it.
	Awaited map[string][]string
	// Cycles are those among the deployed flows.
	Cycles spec.Cycles

	generation    int64
	byName        map[store.LaneName]*Lane
	versions      map[versionKey]*Version
	relatedGroups map[*value.Object][]*value.Object
	secrets       []store.Secret
}

// A Definition is a deployment, parsed.
type Definition struct {
	store.Deployment
	Document *spec.Document
	// AlreadyDeployed is set unless it is being deployed just now.
	AlreadyDeployed bool
}

// Scheduled returns the definition that a schedule belongs to: its own, or its flow's.
func (l *Deployed) Scheduled(name string) (Definition, bool) {
	if d, ok := l.Definition(spec.KindSchedule, name); ok {
		return d, true
	}
	return l.Definition(spec.KindFlow, name)
}

// Definition returns the environment's definition of that kind and name, if it has one.
func (l *Deployed) Definition(kind, name string) (Definition, bool) {
	i, found := slices.BinarySearchFunc(l.Definitions, store.Version{Kind: kind, Name: name}, func(d Definition, v store.Version) int {
		return byKindAndName(d.Version, v)
	})
	if !found {
		return Definition{}, false
	}
	return l.Definitions[i], true
}

// byKindAndName is the order of Deployed.Definitions.
func byKindAndName(a, b store.Version) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
}

func (l *Deployed) findCycles() {
	var deployed []string
	for _, d := range l.Definitions {
		if d.Kind == spec.KindFlow && d.Live && l.Flows[d.Name] != nil {
			deployed = append(deployed, d.Name)
		}
	}
	l.Cycles = spec.FindCycles(l.Project, deployed)
}

// Program implements flow.Environment.
func (l *Deployed) Program(name string, version int) *flow.Program {
	if v := l.versions[versionKey{name, version}]; v != nil && v.Flow != nil {
		return v.programs[""]
	}
	return nil
}

// Variables implements flow.Environment.
func (l *Deployed) Variables() value.Value { return l.Settings.Vars[l.Env] }

// Budget implements flow.Environment.
func (l *Deployed) Budget() int64 { return int64(l.Settings.Limits.CPU) * flow.OperationsPerSecond }

// StateSize implements flow.Environment.
func (l *Deployed) StateSize() int { return l.Settings.Limits.StateSize }

// CheckActions says why this process must leave a lane's work to others, or returns nil.
func (l *Deployed) CheckActions(lane *Lane) error {
	if lane.Program == nil || !lane.Deployed {
		return nil
	}
	if err := l.Code.LacksAny(lane.Access.Actions); err != nil {
		return fmt.Errorf("the flow %s: %w", lane.Flow, err)
	}
	return nil
}

// Listens reports whether an event could start or resume a run.
func (l *Deployed) Listens(event string) bool {
	return l.Triggered[event] != nil || l.Awaited[event] != nil
}
