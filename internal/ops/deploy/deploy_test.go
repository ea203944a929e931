package deploy_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const object = "kind: object\nname: item\nfields: {day: date}\n"

func flow(moment string) string {
	return "{kind: flow, name: f, object: item, trigger: {change: [created, updated]}, paths: [{name: p, at: " + moment + ", steps: [{stop: true}]}]}\n"
}

func summary(p *deploy.Plan) string {
	var parts []string
	for _, c := range p.Changes {
		parts = append(parts, fmt.Sprint(c.Action, " ", c.Name, " ", c.Version))
	}
	for _, path := range p.Paths {
		parts = append(parts, fmt.Sprintf("%+v", path.Tally))
	}
	return strings.Join(parts, ", ")
}

func expectPlan(t *testing.T, want string) func([]*deploy.Plan, error) {
	t.Helper()
	return func(plans []*deploy.Plan, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		if got := summary(plans[len(plans)-1]); got != want {
			t.Fatalf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestVersionsAreNumberedKeptAndRedeployed(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, object+"---\n"+flow("day"))
		r.Save("item", `{"day": "2100-02-01"}`)
		production := deploy.Options{Envs: []string{"production"}}
		second := flow("1 day after day")
		expectPlan(t, "unchanged f 1, kept item 1")(r.TryApply("# A comment.\n"+flow("day"), production))
		expectPlan(t, "update f 2, kept item 1, {Armed:0 Moved:1 DueNow:0 Cancelled:0 Skipped:0 Past:0}")(r.TryApply(second, deploy.Options{DryRun: true}))
		expectPlan(t, "publish f 2, kept item 1")(r.TryApply(second, deploy.Options{PublishOnly: true}))
		r.Drain()
		r.Expect("morrow.pending", "due", "2100-02-01T00:00:00Z")

		const moved = ", kept item 1, {Armed:0 Moved:1 DueNow:0 Cancelled:0 Skipped:0 Past:0}"
		expectPlan(t, "update f 2"+moved)(r.TryApply(second, production))
		r.Expect("morrow.pending", "due", "2100-02-02T00:00:00Z")
		expectPlan(t, "update f 1"+moved)(deploy.Redeploy(t.Context(), r.Catalog, "", "f", 1, production))
		r.Expect("morrow.deploys", "name version action", "item 1 deployed", "f 1 deployed", "f 2 deployed", "f 1 deployed")
		if _, err := deploy.Redeploy(t.Context(), r.Catalog, "", "f", 3, production); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("a version that does not exist: %v", err)
		}
	})
}

func TestADeployToSeveralEnvironmentsIsAllOrNone(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, object)
		both := deploy.Options{Envs: []string{"sandbox", "production"}}
		if _, err := r.TryApply(flow("day"), both); err == nil || !strings.Contains(err.Error(), "item") {
			t.Fatalf("the sandbox has no item, but: %v", err)
		}
		r.Expect("morrow.deploys", "name", "item")
		expectPlan(t, "create f 1, create item 1")(r.TryApply(object+"---\n"+flow("day"), both))
	})
}

func TestDeployingArmsWhatIsAheadAndThePastOnlyOnRequestAndOnce(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, object)
		items := []string{`{"id": "soon", "day": "2100-01-06"}`, `{"id": "over", "day": "2099-01-01"}`, `{"id": "empty"}`}
		for range 4500 {
			items = append(items, `{"day": "2100-06-01"}`)
		}
		r.Save("item", items...)
		f, runPast := flow("7 days before day"), deploy.Options{RunPast: true}
		expectPlan(t, "create f 1, kept item 1, {Armed:4500 Moved:0 DueNow:0 Cancelled:0 Skipped:0 Past:2}")(r.TryApply(f, deploy.Options{}))
		expectPlan(t, "unchanged f 1, kept item 1, {Armed:1 Moved:0 DueNow:0 Cancelled:0 Skipped:1 Past:2}")(r.TryApply(f, runPast))
		r.Drain()
		expectPlan(t, "unchanged f 1, kept item 1")(r.TryApply(f, runPast))
		r.Drain()
		r.Expect("morrow.runs", "record status", "soon completed", "over skipped")
	})
}

func TestChangesAreMatchedUnderTheDefinitionsOfTheirTime(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, object+"---\n"+flow("day"))
		r.Save("item", `{"id": "before"}`)
		r.Apply("{kind: flow, name: greet, object: item, trigger: {change: created}, steps: [{stop: true}]}")
		r.Save("item", `{"id": "after"}`)
		r.Drain()
		r.Expect("morrow.runs", "record", "after")
	})
}

func fields(text string) string { return "{kind: object, name: item, fields: {" + text + "}}" }

func TestAnObjectChangesInPlace(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, fields("day: date, n: text, gone: {type: text, unique: true}, link: text, size: {type: text, default: s}")+"\n---\n"+flow("day"))
		r.Save("item", `{"id": "a", "n": "12", "link": "b", "day": "2100-02-01"}`, `{"id": "b", "n": "many", "link": "nobody", "size": "l"}`)
		r.Exec(`CREATE INDEX theirs ON item (day)`)
		changed := fields(`day: date, n: {type: integer, default: 5}, link: ref(item), size: {type: text, default: "it's \\ m", required: true}, code: {type: decimal, unique: true}`)
		_, err := r.TryApply(changed, deploy.Options{})
		for _, loss := range []string{"--allow-data-loss", "drop gone", "retype n from text to integer"} {
			if !errors.Is(err, store.ErrConflict) || !strings.Contains(err.Error(), loss) {
				t.Fatalf("no word of %q in: %v", loss, err)
			}
		}
		_, err = r.TryApply(changed, deploy.Options{AllowDataLoss: true})
		r.Must(err)
		r.Exec(`INSERT INTO item (id, code) VALUES ('c', '1.50')`, `UPDATE item SET day = '2100-03-01' WHERE id = 'a'`, `DROP INDEX theirs`)
		r.Expect("item", "id n link size", "a 12 b s", "b - - l", `c 5 - it's \ m`)
		if _, err := r.Records("item", "").Save(t.Context(), records.Create, r.Inputs(`{"code": 1.5}`)); !errors.Is(err, store.ErrConflict) {
			t.Errorf("1.5 is 1.50, but: %v", err)
		}
		r.Elapse(time.Hour)
		r.Expect("morrow.pending", "record due", "a 2100-03-01T00:00:00Z")
	})
}

func TestARuleThatTheRecordsBreakIsRefused(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, fields("a: text, b: text"))
		r.Save("item", `{"a": "x"}`, `{"a": "x"}`)
		for _, rules := range []string{
			"a: {type: text, unique: true}, b: text", "a: {type: text, one_of: [y]}, b: text",
			"a: text, b: {type: text, required: true}", "a: text, b: text, c: {type: text, required: true}",
		} {
			if _, err := r.TryApply(fields(rules), deploy.Options{}); !errors.Is(err, store.ErrRejected) || !strings.Contains(err.Error(), "item.") {
				t.Errorf("%s: %v", rules, err)
			}
		}
		r.Apply(fields("a: {type: text, required: true, one_of: [x], index: true}, b: {type: text, unique: true}"))
		r.Apply(fields("a: {type: text, one_of: [x, z]}, b: text"))
		r.Save("item", `{"a": "z", "b": "same"}`, `{"b": "same"}`)
		r.Expect("item", "a b", "x -", "x -", "z same", "- same")
	})
}

func TestAFieldInUseCannotGoUntilItsFlowDoes(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, object+"---\n"+flow("day"))
		r.Save("item", `{"day": "2100-01-05"}`)
		lossy := deploy.Options{Envs: []string{"production"}, AllowDataLoss: true}
		for _, changed := range []string{"other: text", "day: datetime"} {
			if _, err := r.TryApply(fields(changed), lossy); err == nil || !strings.Contains(err.Error(), "the deployed flow f uses it") {
				t.Fatalf("%s: %v", changed, err)
			}
		}
		_, err := deploy.Undeploy(t.Context(), r.Catalog, "f", lossy)
		r.Must(err)
		_, err = r.TryApply(fields("other: text"), lossy)
		r.Must(err)
		r.Elapse(48 * time.Hour)
		r.Expect("morrow.runs", "reason", "flow_undeployed")
	})
}
