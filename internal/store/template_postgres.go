package store

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

var (
	// postgresSkipped matches what a template does without. Above all that is whatever belongs to
	// the whole server, or reaches beyond it, since the script must change nothing but the template.
	postgresSkipped = regexp.MustCompile(`(?is)^(` + strings.Join([]string{
		`\\`,
		`(CREATE|ALTER|DROP)\s+(DATABASE|ROLE|USER|GROUP|TABLESPACE|SUBSCRIPTION|PUBLICATION|SYSTEM|POLICY|EVENT\s+TRIGGER|DEFAULT\s+PRIVILEGES|OWNED)\b`,
		`(GRANT|REVOKE|REASSIGN|COMMENT|SECURITY\s+LABEL|BEGIN|START|COMMIT|END)\b`,
		`SET\s+(SESSION\s+AUTHORIZATION|ROLE)\b`,
		`ALTER\b.*\b(OWNER\s+TO\s+(\S+|"[^"]*")|ROW\s+LEVEL\s+SECURITY)$`,
		// These are the triggers of a Morrow that was attached to the database that was dumped.
		`(CREATE|ALTER)\b[^;]*\bTRIGGER\s+"` + attachedTriggerName + ` `,
	}, "|") + `)`)
	readsOtherFile = regexp.MustCompile(`^\\(i|ir|include|include_relative|copy)\b`)
	setsParameter  = regexp.MustCompile(`(?i)^SET\b`)
	createsSchema  = regexp.MustCompile(`(?i)^CREATE\s+SCHEMA\s+"?public"?$`)
	creates        = regexp.MustCompile(`(?i)^CREATE\b`)
	drops          = regexp.MustCompile(`(?is)^(ALTER\b.*\b)?DROP\b`)
)

func newPostgresTemplate(ctx context.Context, server string, script []scriptStatement) (*Template, error) {
	name, err := createDatabase(ctx, server, "template0")
	if err != nil {
		return nil, err
	}
	t := &Template{server: server, database: name}
	if err := inDatabase(ctx, server, name, func(conn *pgconn.PgConn) error { return loadPostgres(ctx, conn, script) }); err != nil {
		return nil, errors.Join(err, t.Close())
	}
	return t, nil
}

func loadPostgres(ctx context.Context, conn *pgconn.PgConn, script []scriptStatement) error {
	if err := execOne(ctx, conn, `SET synchronous_commit = off`); err != nil {
		return err
	}
	empty := true
	for _, s := range script {
		var err error
		switch {
		case readsOtherFile.MatchString(s.text):
			err = errOtherFile
		case postgresSkipped.MatchString(s.text):
			continue
		case copyFromStdin.MatchString(s.text):
			_, err = conn.CopyFrom(ctx, strings.NewReader(s.rows), s.text)
		default:
			err = execOne(ctx, conn, s.text)
		}
		// A dump may set what only a newer server knows, and begin by dropping what is not there.
		harmless := setsParameter.MatchString(s.text) || createsSchema.MatchString(s.text) || empty && drops.MatchString(s.text)
		if err != nil && !harmless {
			return &ScriptError{s.line, err}
		}
		empty = empty && !creates.MatchString(s.text)
	}
	return nil
}

// execOne uses the protocol that refuses a second statement, so that none runs unseen.
func execOne(ctx context.Context, conn *pgconn.PgConn, statement string) error {
	_, err := conn.ExecParams(ctx, statement, nil, nil, nil, nil).Close()
	return err
}

// inDatabase calls fn with a connection to another database of a server, or with "" to the one that its URL names.
func inDatabase(ctx context.Context, server, name string, fn func(*pgconn.PgConn) error) error {
	config, _, err := postgresConfig(server)
	if err != nil {
		return err
	}
	if name != "" {
		config.ConnConfig.Database = name
	}
	conn, err := pgx.ConnectConfig(ctx, config.ConnConfig)
	if err != nil {
		return err
	}
	defer conn.Close(context.WithoutCancel(ctx))
	// A pooler can be set up to give every name the same database.
	var reached string
	if err := conn.QueryRow(ctx, `SELECT current_database()`, pgx.QueryExecModeExec).Scan(&reached); err != nil {
		return err
	}
	if name != "" && reached != name {
		return fmt.Errorf("asking for the database %s led to %s; connect to the server itself, and not to a pooler", name, reached)
	}
	return fn(conn.PgConn())
}

// createDatabase makes a throwaway copy of a database, and returns its name.
func createDatabase(ctx context.Context, server, template string) (name string, err error) {
	name = "morrow_throwaway_" + value.NewID()
	err = inDatabase(ctx, server, "", func(conn *pgconn.PgConn) error {
		// If this were interrupted, the database might be made and never dropped.
		return execOne(context.WithoutCancel(ctx), conn, compose(`CREATE DATABASE %s TEMPLATE %s`, quote(name), quote(template)).text)
	})
	if lacksGrant(err) {
		return "", fmt.Errorf("a schema is loaded into throwaway databases, so the user needs ALTER ROLE … CREATEDB: %w", err)
	}
	return name, err
}

func dropDatabase(server, name string) error {
	ctx := context.Background()
	return inDatabase(ctx, server, "", func(conn *pgconn.PgConn) error {
		return execOne(ctx, conn, compose(`DROP DATABASE %s WITH (FORCE)`, quote(name)).text)
	})
}

// openCopy opens a scratch store in a new copy of a template on PostgreSQL.
func (t *Template) openCopy(ctx context.Context, _ string, options Options) (database, dialect, error) {
	name, err := createDatabase(ctx, t.server, t.database)
	if err != nil {
		return nil, nil, err
	}
	options.database = name
	db, d, err := openPostgres(ctx, t.server, options)
	if err != nil {
		return nil, nil, errors.Join(err, dropDatabase(t.server, name))
	}
	return copiedDB{db, t.server, name}, d, nil
}

// A copiedDB drops its whole database on closing.
type copiedDB struct {
	database
	server, name string
}

func (db copiedDB) close() error {
	return errors.Join(db.database.close(), dropDatabase(db.server, db.name))
}
