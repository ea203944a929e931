package catalog

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// A checkedProject is an environment's definitions, parsed and checked. A deploy loads
// them several times over, and a pause changes none, so the catalog keeps the last.
// Nothing in it ever changes.
type checkedProject struct {
	definitions []Definition
	tables      spec.Tables
	project     *spec.Project
	// dataVersions are those of the zones and holidays in project.
	dataVersions string
}

// check parses and checks deployments, as far as they differ from those of the last call.
func (c *Catalog) check(env string, deployments []store.Deployment, tables spec.Tables) (checkedProject, error) {
	c.mu.Lock()
	last := c.checked[env]
	c.mu.Unlock()

	definitions, err := last.parse(deployments)
	if err != nil {
		return checkedProject{}, err
	}
	dataVersions := calendar.DataVersions()
	unchanged := slices.EqualFunc(definitions, last.definitions, checksAlike) && maps.EqualFunc(tables, last.tables, store.SameTable)
	if last.project != nil && unchanged && dataVersions == last.dataVersions {
		return checkedProject{definitions: definitions, tables: last.tables, project: last.project, dataVersions: dataVersions}, nil
	}
	project, err := Check(definitions, tables)
	if err != nil {
		return checkedProject{}, err
	}
	checked := checkedProject{definitions: definitions, tables: tables, project: project, dataVersions: dataVersions}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.checked[env] = checked
	return checked, nil
}

// checksAlike reports whether two definitions are the same to Check.
func checksAlike(a, b Definition) bool { return a.Document == b.Document && a.Live == b.Live }

// parse returns the definitions of deployments, with p's documents where they are the same.
func (p checkedProject) parse(deployments []store.Deployment) ([]Definition, error) {
	known := make(map[store.Version]*spec.Document, len(p.definitions))
	for _, d := range p.definitions {
		known[d.Version] = d.Document
	}
	definitions := make([]Definition, len(deployments))
	for i, d := range deployments {
		document := known[d.Version]
		if document == nil {
			var err error
			document, err = Parse(d.Version)
			if err != nil {
				return nil, err
			}
		}
		definitions[i] = Definition{Deployment: d, Document: document, AlreadyDeployed: true}
	}
	return definitions, nil
}
