package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/riverqueue/river"
)

const (
	postgres = "postgres"
	sqlite   = "sqlite"
	morrow   = "morrow"
)

// A contender is one way to do the job on one database.
type contender struct {
	database, name, about string
	tuning                poolTuning
	// run sets up, times the drain and checks the rows.
	run func(context.Context, *fixture) (result, error)
	// onRequest leaves it out unless -only names it.
	onRequest bool
}

// Each peer has the settings that were measured to be its fastest. Change one
// only to make it faster.
var contenders = []contender{
	{database: postgres, name: morrow, about: "exactly once, with history", run: runMorrow},
	{
		database: postgres, name: "river", about: "at least once, a statement a job",
		tuning: poolTuning{size: 16},
		run:    riverPeer{workers: 2000, cooldown: 20 * time.Millisecond, work: postgresAsync}.run,
	},
	{
		database: postgres, name: "river-batched", about: "at least once, with a hand-made batcher",
		run: riverPeer{workers: 5000, cooldown: 10 * time.Millisecond, work: postgresBatched}.run,
	},
	{
		database: postgres, name: "river-tx", about: "exactly once",
		tuning: poolTuning{size: 16, genericPlans: true},
		run:    riverPeer{workers: 2000, cooldown: river.FetchCooldownDefault, work: postgresTx}.run,
	},
	{database: postgres, name: "dbos", about: "exactly once", tuning: poolTuning{size: 20}, run: runDBOS, onRequest: true},
	{database: postgres, name: "floor", about: "hand-written SQL, 200 a transaction", run: floorPostgres},

	{database: sqlite, name: morrow, about: "exactly once, with history", run: runMorrow},
	{
		database: sqlite, name: "river", about: "at least once, a transaction a job",
		run: riverPeer{workers: 200, cooldown: 5 * time.Millisecond, work: sqliteAsync}.run,
	},
	{
		database: sqlite, name: "river-tx", about: "exactly once",
		run: riverPeer{workers: 200, cooldown: 5 * time.Millisecond, work: sqliteTx}.run,
	},
	{database: sqlite, name: "dbos", about: "exactly once", run: runDBOS, onRequest: true},
	{database: sqlite, name: "floor", about: "hand-written SQL, 200 a transaction", run: floorSQLite},
}

// choose returns the contenders for a comma-separated list of names and databases.
// Listing none of either kind means the usual ones.
func choose(only string) ([]contender, error) {
	var known, names, databases []string
	for _, c := range contenders {
		if !slices.Contains(known, c.name) {
			known = append(known, c.name)
		}
	}
	for word := range strings.SplitSeq(only, ",") {
		switch {
		case word == "":
		case word == postgres || word == sqlite:
			databases = append(databases, word)
		case slices.Contains(known, word):
			names = append(names, word)
		default:
			return nil, fmt.Errorf("-only has %q; choose from %s, postgres, sqlite", word, strings.Join(known, ", "))
		}
	}
	var chosen []contender
	for _, c := range contenders {
		named := slices.Contains(names, c.name) || names == nil && !c.onRequest
		if named && (databases == nil || slices.Contains(databases, c.database)) {
			chosen = append(chosen, c)
		}
	}
	if chosen == nil {
		return nil, fmt.Errorf("-only %s leaves nothing to run", only)
	}
	return chosen, nil
}
