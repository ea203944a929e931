package store

import (
	"context"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

type postgresDB struct {
	pool    *pgxpool.Pool
	schema  string
	scratch bool
}

// postgresConfig reads a URL, and takes from it the name of Morrow's schema.
func postgresConfig(url string) (config *pgxpool.Config, schema string, err error) {
	if config, err = pgxpool.ParseConfig(url); err != nil {
		return nil, "", err
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 10 * time.Second
	}
	schema, ok := config.ConnConfig.RuntimeParams["schema"]
	if !ok {
		schema = defaultSchema
	}
	delete(config.ConnConfig.RuntimeParams, "schema")
	return config, schema, checkSchemaName(schema)
}

func openPostgres(ctx context.Context, url string, options Options) (database, dialect, error) {
	config, schema, err := postgresConfig(url)
	if err != nil {
		return nil, nil, err
	}
	db := &postgresDB{schema: schema, scratch: options.Scratch}
	params := config.ConnConfig.RuntimeParams
	if options.database != "" {
		config.ConnConfig.Database = options.database
	}
	d := postgresDialect{published: params["published"] == "true"}
	delete(params, "published")
	if db.scratch {
		d.standsFor = db.schema
		db.schema = "morrow_test_" + value.NewID()
	}
	if db.scratch && options.Application != nil {
		params["search_path"] = db.schema + applicationSuffix
	}
	if params["application_name"] == "" {
		params["application_name"] = "morrow"
	}
	params["client_encoding"] = "UTF8"
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = 16
	}
	followPrimary(&config.ConnConfig.Config)
	if !strings.Contains(url, "default_query_exec_mode") {
		if config.ConnConfig.DefaultQueryExecMode, err = execMode(ctx, config.ConnConfig); err != nil {
			return nil, nil, err
		}
	}
	if db.pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, nil, err
	}
	if err := db.avoidPublic(ctx); err != nil {
		db.pool.Close()
		return nil, nil, err
	}
	d.schema = db.schema
	return db, d, nil
}

// execMode keeps statements prepared, unless a pooler is in between, behind which
// each transaction may have another session. A pooler gives itself away by making
// up the process id that it greets a client with.
func execMode(ctx context.Context, config *pgx.ConnConfig) (pgx.QueryExecMode, error) {
	probe, err := pgconn.ConnectConfig(ctx, config.Config.Copy())
	if err != nil {
		return 0, err
	}
	defer probe.Close(ctx)
	results, err := probe.Exec(ctx, `SELECT pg_backend_pid()`).ReadAll()
	if err != nil || string(results[0].Rows[0][0]) != strconv.FormatUint(uint64(probe.PID()), 10) {
		return pgx.QueryExecModeCacheDescribe, err
	}
	return pgx.QueryExecModeCacheStatement, nil
}

func (db *postgresDB) begin(ctx context.Context, mode Mode) (conn, error) {
	pooled, err := db.pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	c := &postgresConn{Conn: pooled, db: db, queued: &pgx.Batch{}}
	if mode == Read {
		c.later(ctx, raw(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY`))
		c.later(ctx, settings("jit", "off", "plan_cache_mode", "force_custom_plan"))
		c.later(ctx, db.leavePath())
		return c, nil
	}
	wait := "30s"
	if mode == Deploy {
		wait = "2s" // Every other writer queues behind a deploy that waits.
	}
	// A process that freezes must not keep its locks, least of all a deploy's on whole tables.
	idle := "60s"
	if mode == Upload {
		idle = "15min"
	}
	local := []string{"jit", "off", "lock_timeout", wait, "idle_in_transaction_session_timeout", idle}
	if db.scratch {
		local = append(local, "synchronous_commit", "off")
	}
	c.later(ctx, raw(`BEGIN ISOLATION LEVEL READ COMMITTED`))
	c.later(ctx, settings(local...))
	c.later(ctx, db.leavePath())
	c.later(ctx, postgresDialect{schema: db.schema}.bumpChangeToken())
	return c, nil
}

// leavePath takes Morrow's schema off the search path, which a user of the same name has it on.
// Its tables would hide the application's "users" or "events", even from the application's triggers.
func (db *postgresDB) leavePath() sql {
	return raw(`SELECT set_config('search_path', array_to_string(ARRAY(
		SELECT quote_ident(s) FROM unnest(current_schemas(false)) AS s WHERE s <> '` + db.schema + `'), ','), true)
		WHERE '` + db.schema + `' = ANY (current_schemas(false))`)
}

// Half of the time of a batch is spent here and half on the server, and the
// pool must keep room for the API.
func (db *postgresDB) writers() int {
	return max(1, min(runtime.GOMAXPROCS(0)+1, int(db.pool.Config().MaxConns)/2))
}

func (*postgresDB) gatherTime() time.Duration { return defaultGatherTime }

func (db *postgresDB) close() error {
	defer db.pool.Close()
	if !db.scratch {
		return nil
	}
	ctx := context.Background()
	rows, _ := db.pool.Query(ctx, `SELECT quote_ident(nspname) FROM pg_namespace WHERE starts_with(nspname, $1)`, db.schema)
	schemas, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil || len(schemas) == 0 {
		return err
	}
	_, err = db.pool.Exec(ctx, `DROP SCHEMA `+strings.Join(schemas, ", ")+` CASCADE`)
	return err
}
