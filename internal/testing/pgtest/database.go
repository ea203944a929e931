package pgtest

import (
	"context"
	"crypto/rand"
	"net/url"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// A Database is one of a test's own, on the shared server.
type Database struct {
	// URL connects as a superuser, and has a query, so that "&" can add to it.
	Name, URL string
}

// NewDatabase makes an empty database, which is dropped when the test ends.
func NewDatabase(t testing.TB) Database {
	t.Helper()
	server := URL(t)
	name := "morrow_test_" + strings.ToLower(rand.Text())
	Exec(t, server, "CREATE DATABASE "+name)
	t.Cleanup(func() { Exec(t, server, "DROP DATABASE IF EXISTS "+name+" WITH (FORCE)") })
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	address.Path = "/" + name
	query := address.Query()
	query.Set("application_name", "morrow")
	address.RawQuery = query.Encode()
	return Database{Name: name, URL: address.String()}
}

// Alter runs ALTER DATABASE with a clause.
func (d Database) Alter(t testing.TB, clause string) {
	t.Helper()
	Exec(t, URL(t), "ALTER DATABASE "+d.Name+" "+clause)
}

// Exec runs statements, one at a time, on a connection of their own.
func Exec(t testing.TB, url string, statements ...string) {
	t.Helper()
	ctx := context.Background() // The test's own has ended by the time of its cleanup.
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	for _, statement := range statements {
		if _, err := conn.Exec(ctx, statement); err != nil {
			t.Fatalf("%s: %v", statement, err)
		}
	}
}

// A Role may log in to a Database and create schemas there, and has no other right.
type Role struct{ Name, URL string }

// NewRole makes a role, which is dropped with all that it owns when the test ends.
func NewRole(t testing.TB, d Database) Role {
	t.Helper()
	name := "morrow_test_" + strings.ToLower(rand.Text())
	Exec(t, d.URL, "CREATE ROLE "+name+" LOGIN PASSWORD '"+name+"'", "GRANT CREATE ON DATABASE "+d.Name+" TO "+name)
	t.Cleanup(func() { Exec(t, d.URL, "DROP OWNED BY "+name+" CASCADE", "DROP ROLE "+name) })
	address, err := url.Parse(d.URL)
	if err != nil {
		t.Fatal(err)
	}
	address.User = url.UserPassword(name, name)
	return Role{Name: name, URL: address.String()}
}
