package store

import (
	"context"
	"fmt"
	"regexp"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// defaultSchema holds Morrow's tables unless another is named.
const defaultSchema = "morrow"

var schemaName = regexp.MustCompile(`^[a-z_][a-z0-9_]{0,39}$`)

func checkSchemaName(name string) error {
	if !schemaName.MatchString(name) {
		return fmt.Errorf("the schema %q must be at most 40 lower-case letters, digits and underscores", name)
	}
	return nil
}

// avoidPublic takes "?schema=public", with which Prisma's URLs end, to be about the
// application's tables and not about Morrow's, unless those are there already.
func (db *postgresDB) avoidPublic(ctx context.Context) error {
	if db.schema != "public" {
		return nil
	}
	var setUp bool
	text, args := postgresArgs(postgresDialect{schema: db.schema}.isSetUp())
	if err := db.pool.QueryRow(ctx, text, args...).Scan(&setUp); err != nil {
		return err
	}
	if !setUp {
		db.schema = defaultSchema
	}
	return nil
}

// isSetUp looks for more than the table of migrations, since many applications have one of that name.
func (d postgresDialect) isSetUp() sql {
	return compose(`SELECT count(*) = 3 FROM pg_tables WHERE schemaname = %s AND tablename IN ('migrations', 'lanes', 'surveys')`,
		d.param(value.NewText(d.schema), value.Text))
}

// setUp refuses a schema that is in use. Morrow's tables, with their tokens and
// secrets, would come under the other program's grants, dumps and migrations.
func (d postgresDialect) setUp(tx *Tx) error {
	var table string
	q := compose(`SELECT coalesce(min(tablename::text), '') FROM pg_tables WHERE schemaname = %s`, d.param(value.NewText(d.schema), value.Text))
	if err := tx.scanOne(q, into(&table)); err != nil {
		return err
	}
	if table != "" {
		return Rejectedf("the schema %q has other tables, such as %q, and Morrow needs one of its own: "+
			"name a new one with ?schema= in the URL, and the application's with &search_path=", d.schema, table)
	}
	publication, err := d.publicationOfAll(tx)
	if err != nil {
		return err
	}
	if publication != nil {
		return Rejectedf("Morrow was not set up, because %s: %s", publication.Detail, publication.Remedy)
	}
	return tx.alter(d.ensureSchema(quote(d.schema)))
}
