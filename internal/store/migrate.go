package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"text/template"
)

// Each migration is one template for both databases, with its statements separated
// by a semicolon and a blank line. A released one never changes.
//
//go:embed migrations/*.sql
var migrations embed.FS

// migrationFiles are in order, and their number is the format that this release writes.
var migrationFiles, _ = fs.Glob(migrations, "migrations/*.sql") // The pattern is sound.

// migrationCode has the part of a migration that SQL cannot do. It uses today's
// statements, so it runs once the tables have today's shape.
var migrationCode = map[string]func(*Tx) error{
	"migrations/0013_repairs.sql":    (*Tx).repairLastRows,
	"migrations/0020_secrets.sql":    (*Tx).allowDeployedHosts,
	"migrations/0022_timetables.sql": (*Tx).rereadTimetables,
	"migrations/0023_calendars.sql":  (*Tx).retimeEverything,
}

// migrationWords are the words that a migration's template can use.
type migrationWords struct {
	SQLite                      bool
	Text, Instant, JSON, Serial string
	// Clustered and Queue are table options: for rows that are found by their
	// key, and for rows that come and go quickly.
	Clustered, Queue string
}

// upgrade brings the database up to this program's format, zones and holidays.
func (s *Store) upgrade(ctx context.Context, mustExist bool) error {
	if err := s.migrate(ctx, migrationFiles, mustExist); err != nil {
		return err
	}
	return s.shareDatasets(ctx)
}

// migrate brings Morrow's tables up to date, in one transaction under a lock, so
// that any number of processes can start at once.
func (s *Store) migrate(ctx context.Context, files []string, mustExist bool) (err error) {
	var version int
	err = s.transact(ctx, Read, func(tx *Tx) (err error) {
		version, err = tx.schemaVersion()
		return err
	})
	if err != nil || version == len(files) {
		return err
	}
	if version == 0 && mustExist {
		return Mark(errors.New("Morrow is not set up in this database; morrow apply does that"), ErrNotFound) //nolint:staticcheck // It begins with a name.
	}
	err = s.transact(ctx, Write, func(tx *Tx) (err error) {
		tx.later(tx.lock("migrations", true))
		// Another process may have migrated while this one waited for the lock.
		version, err = tx.schemaVersion()
		if err != nil {
			return err
		}
		return tx.migrateFrom(version, files)
	})
	if version == 0 && lacksGrant(err) {
		return fmt.Errorf("cannot create Morrow's schemas: %w Its user needs GRANT CREATE ON DATABASE", markRejected(err))
	}
	return err
}

// migrateFrom runs the files that come after a format.
func (tx *Tx) migrateFrom(version int, files []string) (err error) {
	if version == 0 {
		err = tx.beginMigrations()
	} else {
		// Older nodes finish their writes. Their next ones find the new format, and refuse it.
		err = tx.lockAllDefinitions()
	}
	if err != nil {
		return err
	}
	for i := version; i < len(files); i++ {
		if err := tx.runMigration(files[i]); err != nil {
			return fmt.Errorf("%s: %w", files[i], err)
		}
		tx.later(tx.sql(`INSERT INTO @migrations VALUES (%s)`, number(i+1)))
	}
	if version == 0 {
		return nil
	}
	for _, file := range files[version:] {
		if finish := migrationCode[file]; finish != nil {
			if err := finish(tx); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		}
	}
	return nil
}

// InEachEnvironment enters every environment in turn, and calls fn there.
func (tx *Tx) InEachEnvironment(fn func() error) error {
	envs, err := tx.Environments()
	if err != nil {
		return err
	}
	for _, env := range envs {
		if err := tx.Enter(env); err != nil {
			return err
		}
		if err := fn(); err != nil {
			return err
		}
	}
	return nil
}

// beginMigrations makes the place for Morrow's tables, and the first of them.
func (tx *Tx) beginMigrations() error {
	if err := tx.setUp(tx); err != nil {
		return err
	}
	return tx.alter(tx.sql(`CREATE TABLE @migrations (version bigint PRIMARY KEY)`))
}

func (s *Store) checkCurrent(ctx context.Context) error {
	return s.transact(ctx, Read, func(tx *Tx) error {
		version, err := tx.schemaVersion()
		if err == nil && version != len(migrationFiles) {
			return NotFoundf("this release of Morrow is not set up in this database")
		}
		return err
	})
}

// lockAllDefinitions waits for the writers of every environment, and holds off new ones.
func (tx *Tx) lockAllDefinitions() error {
	envs, err := tx.Environments()
	for _, env := range envs {
		tx.later(tx.lockDefinitions(env, true))
	}
	return err
}

// schemaVersion returns the format of the database, which is 0 if Morrow is not set up there.
func (tx *Tx) schemaVersion() (int, error) {
	var setUp bool
	if err := tx.scanOne(tx.isSetUp(), into(&setUp)); err != nil || !setUp {
		return 0, err
	}
	var format int64
	if err := tx.scanOne(tx.sql(`SELECT max(version) FROM @migrations`), into(&format)); err != nil {
		return 0, err
	}
	if format == 0 {
		return 0, Rejectedf("Morrow's tables are here without their rows, as a dump of the schema leaves them; leave those tables and " +
			"Morrow's triggers out of the dump, and load it again")
	}
	return int(format), checkFormat(format)
}

func checkFormat(format int64) error {
	if format > int64(len(migrationFiles)) {
		return fmt.Errorf("the database has format %d, and this Morrow knows only up to %d: upgrade Morrow", format, len(migrationFiles))
	}
	return nil
}

func (tx *Tx) runMigration(file string) error {
	parsed, err := template.ParseFS(migrations, file)
	if err != nil {
		return err
	}
	var script strings.Builder
	if err := parsed.Execute(&script, tx.migrationWords()); err != nil {
		return err
	}
	for statement := range strings.SplitSeq(script.String(), ";\n\n") {
		if strings.TrimSpace(statement) == "" {
			continue
		}
		if err := tx.alter(tx.sql(statement)); err != nil {
			return err
		}
	}
	return nil
}

// alter runs statements one at a time, since each may name what the last one made.
func (tx *Tx) alter(statements ...sql) error {
	for _, q := range statements {
		if err := tx.exec(q); err != nil {
			return err
		}
	}
	return nil
}
