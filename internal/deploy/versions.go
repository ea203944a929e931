package deploy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/spec"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/value"
)

// Versions returns every version of a definition, oldest first. With no kind,
// the name must belong to just one definition, or to a flow.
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
		if names = append(names, v.Name); v.Name == name {
			kinds = append(kinds, v.Kind)
		}
	}
	switch {
	case len(kinds) == 0:
		return nil, store.Mark(fmt.Errorf("there is no %s %q%s", cmp.Or(kind, "definition"), name, value.Suggest(name, names)), store.ErrNotFound)
	case slices.Contains(kinds, spec.KindFlow):
		return tx.Versions(spec.KindFlow, name)
	case len(kinds) > 1:
		return nil, store.Mark(fmt.Errorf("say which %q is meant: the %s", name, strings.Join(kinds, " or the ")), store.ErrRejected)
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
	if number < 0 || number > len(versions) {
		return store.Version{}, store.Mark(fmt.Errorf("%s has no version %d; its latest is %d", name, number, len(versions)), store.ErrNotFound)
	}
	return versions[cmp.Or(number, len(versions))-1], nil
}
