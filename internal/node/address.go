package node

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/morrow-engine/morrow/internal/store"
)

// CheckDB refuses a malformed database address in which a password would be read as part of a file or
// host name, because the error about that file or host would then quote the password.
func CheckDB(db string) error {
	if !store.IsPostgres(db) {
		// A Windows drive has one letter before ":/", and a URL scheme has more.
		if strings.Index(db, ":/") > 1 || strings.Contains(db, "password=") {
			return errors.New("the database must be a SQLite file, or a URL that begins with postgres://")
		}
		return nil
	}
	_, rest, _ := strings.Cut(db, "://")
	before, _, _ := strings.Cut(rest, "=")
	if at := strings.LastIndex(before, "@"); at >= 0 && strings.ContainsAny(before[:at], "/?#@") {
		return errors.New("in the database's URL, write / ? # and @ in the user or password as %2F %3F %23 and %40")
	}
	return nil
}

// Missing reports whether opening a database would create its file.
func Missing(db string) bool {
	if store.IsPostgres(db) {
		return false
	}
	_, err := os.Stat(db)
	return errors.Is(err, fs.ErrNotExist)
}

// Unused reports whether opening a database would set Morrow up there.
func Unused(ctx context.Context, db string) (bool, error) {
	if Missing(db) {
		return true, nil
	}
	s, err := store.Open(ctx, db, store.Options{MustExist: true})
	switch {
	case errors.Is(err, store.ErrNotFound):
		return true, nil
	case err != nil:
		return false, err
	default:
		return false, s.Close()
	}
}
