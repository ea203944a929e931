package deploy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// Versions returns every version of a definition, oldest first. With no kind,
// the name must belong to just one definition, or to a flow or a schedule.
func Versions(tx *store.Tx, kind, name string) ([]store.Version, error) {
	latest, err := tx.Latest()
	if err != nil {
		return nil, err
	}
	var kinds, names []string
	for _, v := range latest {
		if kind != "" && v.Kind != kind {
			continue
		}
		names = append(names, v.Name)
		if v.Name == name {
			kinds = append(kinds, v.Kind)
		}
	}
	switch {
	case len(kinds) == 0:
		return nil, store.NotFoundf("there is no %s %q%s", cmp.Or(kind, "definition"), name, value.Suggest(name, names))
	case slices.Contains(kinds, spec.KindFlow):
		return tx.Versions(spec.KindFlow, name)
	case slices.Contains(kinds, spec.KindSchedule):
		return tx.Versions(spec.KindSchedule, name)
	case len(kinds) > 1:
		return nil, store.Rejectedf("say which %q is meant: the %s", name, strings.Join(kinds, " or the "))
	default:
		return tx.Versions(kinds[0], name)
	}
}

// Find returns one version of a definition, or with 0 the latest.
func Find(tx *store.Tx, kind, name string, number int) (store.Version, error) {
	versions, err := Versions(tx, kind, name)
	if err != nil {
		return store.Version{}, err
	}
	latest := versions[len(versions)-1]
	if i := slices.IndexFunc(versions, func(v store.Version) bool { return v.Number == cmp.Or(number, latest.Number) }); i >= 0 {
		return versions[i], nil
	}
	return store.Version{}, store.NotFoundf("%s has no version %d; its latest is %d", name, number, latest.Number)
}

// published has the latest version of each definition, by kind and name. One
// that was deleted has only its number.
type published map[[2]string]store.Version

func readPublished(tx *store.Tx) (published, error) {
	numbers, err := tx.DeletedNumbers()
	if err != nil {
		return nil, err
	}
	p := published{}
	for key, number := range numbers {
		p[key] = store.Version{Number: number}
	}
	latest, err := tx.Latest()
	for _, v := range latest {
		p[[2]string{v.Kind, v.Name}] = v
	}
	return p, err
}

// versionFor returns the deployed or latest version if the document equals it, or else the next
// version, which has no PublishedAt yet.
func (p published) versionFor(d *spec.Document, deployed *catalog.Deployed) store.Version {
	if current, ok := deployed.Definition(d.Kind, d.Name); ok && current.Digest == d.Digest {
		return current.Version
	}
	latest := p[[2]string{d.Kind, d.Name}]
	if latest.Digest == d.Digest {
		return latest
	}
	return store.Version{Kind: d.Kind, Name: d.Name, Number: latest.Number + 1, Source: d.Source, Digest: d.Digest}
}

// A Base is the latest version of a definition that an author has seen.
type Base struct {
	Kind    string `json:"kind" example:"flow"`
	Name    string `json:"name" example:"renewal"`
	Version int    `json:"version" minimum:"0" doc:"0 for a definition that is meant to be new."`
}

// checkBases refuses to publish over a version that the author has not seen. A document that
// says the same as the latest version overwrites nothing, so a request may be repeated.
func (p published) checkBases(documents []*spec.Document, bases []Base) error {
	for _, base := range bases {
		i := slices.IndexFunc(documents, func(d *spec.Document) bool { return d.Kind == base.Kind && d.Name == base.Name })
		if i < 0 {
			return store.Rejectedf("based_on names the %s %q, which the files do not have", base.Kind, base.Name)
		}
		latest := p[[2]string{base.Kind, base.Name}]
		exists := latest.Digest != ""
		upToDate := exists && latest.Number == base.Version || !exists && base.Version == 0
		switch {
		case upToDate, latest.Digest == documents[i].Digest:
		case !exists:
			return store.Conflictf("the %s %s was deleted after this draft was begun", base.Kind, base.Name)
		case base.Version == 0:
			return store.Conflictf("there is a %s %q already", base.Kind, base.Name)
		default:
			return store.Conflictf("this draft is based on version %d of the %s, but its latest is version %d", base.Version, title(latest), latest.Number)
		}
	}
	return nil
}
