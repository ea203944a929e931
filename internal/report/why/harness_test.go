package why_test

import (
	"context"
	"flag"
	"iter"
	"regexp"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/report/why"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestMain(m *testing.M) {
	// Each check sets up a database. Ask for more with -rapid.checks, and others with -rapid.seed.
	for name, setting := range map[string]string{"rapid.checks": "12", "rapid.seed": "1"} {
		if err := flag.Set(name, setting); err != nil {
			panic(err)
		}
	}
	pgtest.Main(m)
}

func explain(r *rig.Rig, object, id string) why.Explanation {
	e, err := why.Explain(context.Background(), r.Catalog, store.Production, why.Question{Object: object, ID: id, Limit: 1000})
	r.Must(err)
	return e
}

func load(r *rig.Rig, object, user string, objects ...string) {
	_, err := r.Records(object, user).Import(context.Background(), func(*value.Object) iter.Seq2[records.Input, error] {
		return func(yield func(records.Input, error) bool) {
			for _, in := range r.Inputs(objects...) {
				if !yield(in, nil) {
					return
				}
			}
		}
	}, false)
	r.Must(err)
}

// usual is what every run says of itself.
var usual = regexp.MustCompile(`, run \w{26}|,? as admin@localhost`)

func lines(p why.ExplainedPath) string {
	var all []string
	for _, h := range p.Timeline {
		all = append(all, strings.TrimSpace(h.What+" "+usual.ReplaceAllString(h.Text, "")))
	}
	for _, w := range p.Pending {
		all = append(all, "pending "+w.Kind+" "+w.Text)
	}
	for _, reason := range p.Reasons {
		all = append(all, reason.Code+": "+reason.Text)
	}
	return strings.Join(all, "\n")
}

// expect compares all that is said of a contract and one path, named as flow/path.
func expect(t *testing.T, r *rig.Rig, id, path string, want ...string) {
	t.Helper()
	var got string
	for _, p := range explain(r, "contract", id).Paths {
		if strings.TrimSuffix(p.Flow+"/"+p.Path, "/") == path {
			got = lines(p)
		}
	}
	if got != strings.Join(want, "\n") {
		t.Errorf("%s of %s:\n%s\nwant:\n%s", path, id, got, strings.Join(want, "\n"))
	}
}
