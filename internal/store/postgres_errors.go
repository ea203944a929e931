package store

import (
	"errors"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// postgresError marks an error as ErrBusy or ErrRejected, if its code says so.
func postgresError(err error) error {
	var e *pgconn.PgError
	if !errors.As(err, &e) {
		return err
	}
	const lockNotAvailable = "55P03"
	switch class := e.Code[:2]; {
	case e.Code == lockNotAvailable, class == "40": // a deadlock
		return Mark(e, ErrBusy)
	case class == "22", class == "23", class == "54", class == "P0": // bad data, a constraint, a size, a trigger's RAISE
		return rejection(e)
	default:
		return err
	}
}

// markRejected marks as ErrRejected what a write to an attached table will meet each time:
// a missing
// grant, a generated column, or whatever the application's triggers raise.
func markRejected(err error) error {
	e, ok := errors.AsType[*pgconn.PgError](err)
	if !ok || errors.Is(err, ErrBusy) {
		return err
	}
	const generatedAlways = "428C9"
	transient := slices.Contains([]string{"08", "25", "53", "57", "58", "XX"}, e.Code[:2])
	if lacksGrant(e) || e.Code == generatedAlways || e.Where != "" && !transient {
		return rejection(e)
	}
	return err
}

func lacksGrant(err error) bool {
	const noPrivilege = "42501"
	e, ok := errors.AsType[*pgconn.PgError](err)
	return ok && e.Code == noPrivilege
}

func rejection(e *pgconn.PgError) error {
	return Rejectedf("%s", strings.TrimSpace(e.Message+". "+e.Detail))
}
