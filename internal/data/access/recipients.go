package access

import (
	"errors"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// Recipients returns the addresses that may receive the export of a query in the transaction's
// environment, and a reason for each that may not. An author need not be a user, since whoever has
// direct access to the database can deploy under any name.
func Recipients(tx *store.Tx, q *spec.Query, addresses []string, areAuthors bool) (allowed, refusals []string, err error) {
	for _, address := range addresses {
		p, err := activePrincipal(tx, address)
		if err == nil {
			err = p.Check(tx.Env, ToRun(q)...)
		}
		missing := errors.Is(err, store.ErrNotFound)
		switch {
		case err == nil, missing && areAuthors:
			allowed = append(allowed, address)
		case missing:
			refusals = append(refusals, address+" is not a user")
		case errors.Is(err, ErrUnauthenticated), errors.Is(err, ErrForbidden):
			refusals = append(refusals, err.Error())
		default:
			return nil, nil, err
		}
	}
	return allowed, refusals, nil
}
