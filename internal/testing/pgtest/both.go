package pgtest

import "testing"

// OnBoth runs a test twice: with the URL "", which a scratch store takes for
// SQLite, and with that of the shared server.
func OnBoth(t *testing.T, test func(t *testing.T, url string)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, "") })
	t.Run("postgres", func(t *testing.T) { test(t, URL(t)) })
}
