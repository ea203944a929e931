package deploy

import (
	"errors"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/store"
)

// checkAuthors refuses a version that the caller did not choose, if whoever published it could not have
// deployed it here. Versions belong to no environment, so the latest may be anyone's experiment.
func (p *Plan) checkAuthors(tx *store.Tx, o Options) error {
	for _, d := range p.wanted {
		if last, _ := p.before.Definition(d.Kind, d.Name); last.Number == d.Number {
			continue // It was deployed here before.
		}
		author, err := access.Lookup(tx, d.Author)
		if errors.Is(err, store.ErrNotFound) {
			continue // Only someone who has the database can publish without being a user.
		}
		if err != nil {
			return err
		}
		needs := p.permissionsFor(d, o)
		if p.needsAdmin != nil {
			needs = append(needs, access.Admin)
		}
		if author.Check(p.Env, needs...) != nil {
			return store.Conflictf(`version %d of the %s is by %s, who may not deploy it in %s. Read it with "morrow show" or "morrow diff", and name the version that you want`,
				d.Number, title(d.Version), d.Author, p.Env)
		}
	}
	return nil
}
