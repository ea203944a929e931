package store

import (
	"strings"
	"testing"

	"github.com/cockroachdb/apd/v3"
	"pgregory.net/rapid"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

func TestRanksSortAsTheirNumbers(t *testing.T) {
	number := rapid.Custom(func(t *rapid.T) value.Value {
		coefficient := rapid.OneOf(rapid.Int64Range(-130, 130), rapid.Int64()).Draw(t, "coefficient")
		return value.NewDecimal(apd.New(coefficient, rapid.Int32Range(-80, 80).Draw(t, "exponent")))
	})
	rapid.Check(t, func(t *rapid.T) {
		a, b := number.Draw(t, "a"), number.Draw(t, "b")
		if got, want := strings.Compare(rankOf(a), rankOf(b)), value.Compare(a, b); got != want {
			t.Fatalf("%s and %s compare as %d, and their ranks as %d", a, b, want, got)
		}
	})
}
