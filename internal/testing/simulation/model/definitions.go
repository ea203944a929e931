package model

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/spec"
)

type definitionName struct{ kind, name string }

// A definition is a document of the project, through all of its versions.
type definition struct {
	versions []*spec.Document
	// live is the number of the version that was last deployed, counting from 1.
	live                       int
	deployed, paused, inactive bool
}

type flowVersion struct {
	flow    string
	version int
}

func (m *Morrow) definitionNames() []definitionName {
	return slices.SortedFunc(maps.Keys(m.definitions), func(a, b definitionName) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.name, b.name))
	})
}

// named returns the definition that a test names without its kind.
func (m *Morrow) named(name string) (*definition, error) {
	if d := m.scheduleDefinition(name); d != nil {
		return d, nil
	}
	for _, key := range m.definitionNames() {
		if key.name == name {
			return m.definitions[key], nil
		}
	}
	return nil, fmt.Errorf("there is no definition named %s", name)
}

// flows returns the flows in order of name. One that is undeployed is there as it last
// was, since its timers still follow their records.
func (m *Morrow) flows() []*spec.Flow {
	return slices.SortedFunc(maps.Values(m.project.Flows), func(a, b *spec.Flow) int { return cmp.Compare(a.Name, b.Name) })
}

func (m *Morrow) isDeployed(flow string) bool {
	d := m.definitions[definitionName{spec.KindFlow, flow}]
	return d != nil && d.deployed
}

func (m *Morrow) deployedVersion(flow string) flowVersion {
	return flowVersion{flow, m.definitions[definitionName{spec.KindFlow, flow}].live}
}

// flowAt returns a version of a flow, checked against the project as it now is.
func (m *Morrow) flowAt(version flowVersion) *spec.Flow {
	if m.checked[version] != nil {
		return m.checked[version]
	}
	flow := m.project.Flows[version.flow]
	if version != m.deployedVersion(version.flow) {
		var err error
		flow, err = m.options.Checker.checkFlow(m.project, m.documentOf(version))
		if err != nil {
			panic("a deploy broke a version that a run needs: " + err.Error())
		}
	}
	m.checked[version] = flow
	return flow
}

func (m *Morrow) documentOf(version flowVersion) *spec.Document {
	return m.definitions[definitionName{spec.KindFlow, version.flow}].versions[version.version-1]
}

// undeploy takes a flow or a schedule out. Paused runs go on, and so do timers until they are due.
func (m *Morrow) undeploy(name string) error {
	d := m.scheduleDefinition(name)
	if d == nil || !d.deployed {
		return fmt.Errorf("no flow or schedule named %s is deployed", name)
	}
	return m.takeOut(name, d, "undeployed")
}

func (m *Morrow) takeOut(name string, d *definition, reason string) error {
	outlastsFlow := func(r *run) bool { return r.flow == name && r.request != nil && !r.mayBeWithdrawn() }
	if d.deployed && d.paused && slices.ContainsFunc(m.unfinished, outlastsFlow) {
		return fmt.Errorf("%s has held calls", name)
	}
	isHeldAndDue := func(r *run) bool { return r.flow == name && m.wouldGoOn(r) && m.sendsOrDeletes(m.flowOf(r)) }
	if d.deployed && d.paused && slices.ContainsFunc(m.unfinished, isHeldAndDue) {
		return fmt.Errorf("%s has held runs that are due", name)
	}
	s := m.schedules[name]
	wasActive := s != nil && m.isActive(s)
	if d.deployed {
		m.endEmails("cancelled", func(email queuedEmail) bool { return slices.Contains(email.heldBy, name) })
	}
	d.paused = d.paused && !d.deployed
	d.deployed = false
	if wasActive {
		m.fireIfDue(s)
	}
	m.cycles = nil
	m.searches = slices.DeleteFunc(m.searches, func(s *search) bool { return s.flow == name })
	for _, f := range m.firingsOf(name, firingWaiting) {
		m.stopFiring(f, reason)
	}
	return nil
}

// wouldGoOn reports whether a run that has committed is due to take its next step.
func (m *Morrow) wouldGoOn(r *run) bool {
	if r.frames == nil || r.request != nil || r.rateWait != nil {
		return false
	}
	if r.arms == nil || r.status == retrying {
		return !r.ready.After(m.now)
	}
	return slices.ContainsFunc(r.arms, func(a *arm) bool { return a.met != nil && !a.met.time.After(m.now) })
}

// control is a test's pause, resume, deactivate or activate.
func (m *Morrow) control(action *spec.Control) error {
	d := m.scheduleDefinition(action.Name)
	if d == nil {
		return fmt.Errorf("there is no flow or schedule named %s", action.Name)
	}
	switch action.Verb {
	case "activate":
		d.inactive = false
	case "deactivate":
		if err := m.takeOut(action.Name, d, "deactivated"); err != nil {
			return err
		}
		d.inactive = true
	default:
		if !d.deployed && m.project.Flows[action.Name] == nil {
			return fmt.Errorf("%s is not deployed", action.Name)
		}
		if s := m.schedules[action.Name]; s != nil && d.paused {
			m.passOverMissed(s)
		}
		d.paused = action.Verb == "pause"
	}
	return nil
}
