package records_test

import (
	"errors"
	"iter"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestAnImportThatFailsHasStoppedReading(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, project)
		inputs, ended := r.Inputs(`{"price": "much"}`, `{"price": 1}`), false
		_, err := r.Records("item", "").Import(t.Context(), func(*value.Object) iter.Seq2[records.Input, error] {
			return func(yield func(records.Input, error) bool) {
				for in := inputs[0]; yield(in, nil); {
					in = inputs[1]
				}
				ended = true
			}
		}, false)
		if refusal, ok := errors.AsType[*records.InputError](err); !ok || refusal.Place != 1 || !ended {
			t.Errorf("got %v, and the reading has ended: %v", err, ended)
		}
	})
}

func TestAPanicInReadingFailsOnlyTheImport(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, project)
		in := r.Inputs(`{"price": 1}`)[0]
		_, err := r.Records("item", "").Import(t.Context(), func(*value.Object) iter.Seq2[records.Input, error] {
			return func(yield func(records.Input, error) bool) {
				for range match.Page + 1 {
					yield(in, nil)
				}
				panic("a bug")
			}
		}, false)
		if err == nil || !strings.Contains(err.Error(), "a bug") {
			t.Errorf("got %v", err)
		}
		r.Expect("item", "id")
	})
}

func TestLargeRecordsAreReadOnlyALittleAhead(t *testing.T) {
	r := rig.Scratch(t, "", project)
	large, read := records.InputOf(map[string]value.Value{"nonsense": value.NewText(strings.Repeat("x", 1<<20))}, 1), 0
	_, err := r.Records("item", "").Import(t.Context(), func(*value.Object) iter.Seq2[records.Input, error] {
		return func(yield func(records.Input, error) bool) {
			for yield(large, nil) {
				read++
			}
		}
	}, false)
	if err == nil || read > 64 {
		t.Errorf("%d MB were read before %v", read, err)
	}
}
