package model

import (
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/spec"
)

// A Checker checks definitions, and remembers the results. That is most of the
// model's work, so replays of one history share one. The zero Checker is ready.
type Checker struct {
	// projects are by the digests of their documents.
	projects map[string]checked[spec.Project]
	flows    map[flowInProject]checked[spec.Flow]
}

type checked[T any] struct {
	result *T
	err    error
}

type flowInProject struct {
	project *spec.Project
	digest  string
}

// Check is spec.Check for definitions.
func (c *Checker) Check(documents []*spec.Document) (*spec.Project, error) {
	digests := make([]string, len(documents))
	for i, d := range documents {
		digests[i] = d.Digest
	}
	slices.Sort(digests)
	return remember(&c.projects, strings.Join(digests, " "), func() (*spec.Project, error) { return spec.Check(documents) })
}

func (c *Checker) checkFlow(project *spec.Project, d *spec.Document) (*spec.Flow, error) {
	return remember(&c.flows, flowInProject{project, d.Digest}, func() (*spec.Flow, error) { return project.CheckFlow(d) })
}

func remember[K comparable, T any](results *map[K]checked[T], key K, check func() (*T, error)) (*T, error) {
	if *results == nil {
		*results = map[K]checked[T]{}
	}
	known, ok := (*results)[key]
	if !ok {
		known.result, known.err = check()
		(*results)[key] = known
	}
	return known.result, known.err
}
