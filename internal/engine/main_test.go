package engine_test

import (
	"flag"
	"testing"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

func TestMain(m *testing.M) {
	// Each check sets up a database. Ask for more with -rapid.checks, and others with -rapid.seed.
	for name, setting := range map[string]string{"rapid.checks": "60", "rapid.seed": "1"} {
		if err := flag.Set(name, setting); err != nil {
			panic(err)
		}
	}
	pgtest.Main(m)
}
