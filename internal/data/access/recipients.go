package access

import (
	"errors"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// Recipients parts addresses into those who may have the export of a query in the
// transaction's environment, and the reasons why the others may not. An author
// need not be a user, since whoever has the database can deploy under any name.
func Recipients(tx *store.Tx, q *spec.Query, addresses []string, areAuthors bool) (allowed, refusals []string, err error) {
	for _, address := range addresses {
		p, err := activePrincipal(tx, address)
		if err == nil {
			err = p.Check(tx.Env, ToRun(q)...)
		}
		switch missing := errors.Is(err, store.ErrNotFound); {
		case err == nil, missing && areAuthors:
			allowed = append(allowed, address)
		case missing:
			refusals = append(refusals, address+" is not a user")
		case errors.Is(err, ErrUnknown), errors.Is(err, ErrForbidden):
			refusals = append(refusals, err.Error())
		default:
			return nil, nil, err
		}
	}
	return allowed, refusals, nil
}
