package store

import (
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

func TestMorrowIsNotSetUpAmongOthersTables(t *testing.T) {
	db := pgtest.NewDatabase(t)
	pgtest.Exec(t, db.URL, "CREATE SCHEMA shop", "CREATE TABLE shop.migrations (version bigint)")
	if _, err := Open(t.Context(), db.URL+"&schema=shop", Options{}); err == nil || !strings.Contains(err.Error(), `"shop" has other tables, such as "migrations"`) {
		t.Errorf("a schema in use got %v", err)
	}
	if got := mustOpen(t, db.URL+"&schema=public").dialect; got != (postgresDialect{schema: "morrow"}) {
		t.Errorf("with Prisma's URL it is in %v", got)
	}
}

func TestAnInstallationInPublicStaysThere(t *testing.T) {
	db := pgtest.NewDatabase(t)
	pool, err := pgxpool.New(t.Context(), db.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	if _, err := OnPool(t.Context(), pool, "public", Options{}); err != nil {
		t.Fatal(err)
	}
	pgtest.Exec(t, db.URL, "CREATE TABLE public.invoices (id bigint)")
	if got := mustOpen(t, db.URL+"&schema=public").dialect; got != (postgresDialect{schema: "public"}) {
		t.Errorf("it is in %v", got)
	}
}
