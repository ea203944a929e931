// Package upgrade keeps true that what one release stored opens whole in every later one.
//
// Its testdata has a database of each engine for each release, as SQL text, which
// that release's own binary left with work half done. The tests finish that work
// with today's code. A kept database of a release is never made again.
package upgrade

import "fmt"

// Engines are the kinds of database that are kept.
var Engines = []string{"sqlite", "postgres"}

// Key is the one that the kept secrets are encrypted with. They are made up.
const Key = "6d6f72726f772d6b6570742d6461746162617365732d6b65792d6e6f2e203031"

// Header begins a kept database. It takes the time at which the database was left, and a user's API token.
const Header = "-- Left at %s with the token %s\n"

// File is the path, from this package, of a kept database.
func File(format int, engine string) string {
	return fmt.Sprintf("testdata/format-%02d.%s.sql", format, engine)
}
