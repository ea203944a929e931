package deploy_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestEachChangeAndEnvironmentHasItsPermission(t *testing.T) {
	const (
		flow     = "{kind: flow, name: tick, steps: [{stop: true}]}"
		other    = "{kind: flow, name: tock, steps: [{stop: true}]}"
		schedule = "{kind: schedule, name: daily, every: day, flow: tick}"
	)
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		r := rig.Scratch(t, server, "{kind: object, name: note, fields: {body: text}}\n---\n"+flow+"\n---\n"+schedule)
		gate := access.NewGate(r.Catalog.Store)
		// with returns the context of a user who has some permissions in one environment.
		with := func(env string, permissions ...string) context.Context {
			name := strings.ReplaceAll(strings.Join(permissions, "_"), ".", "")
			_, err := gate.SetRole(t.Context(), name, permissions)
			r.Must(err)
			_, err = gate.AddUser(t.Context(), name+"@example.com", []store.Grant{{Role: name, Env: env}})
			r.Must(err)
			session, err := gate.Trust(t.Context(), name+"@example.com")
			r.Must(err)
			r.Must(session.Require(t.Context(), env, access.Deploying))
			return session.Into(t.Context())
		}
		here, both := deploy.Options{Envs: []string{"production"}}, deploy.Options{Envs: []string{"sandbox", "production"}}
		inSandbox, publishOnly := deploy.Options{Envs: both.Envs[:1]}, deploy.Options{Envs: here.Envs, PublishOnly: true}
		tester, editor := with("sandbox", "flows.edit", "flows.publish", "records.edit"), with("production", "flows.edit")
		publisher, querier := with("production", "flows.publish"), with("production", "queries.edit")
		expect := func(lacking string, err error) {
			t.Helper()
			if lacking == "" && err != nil || lacking != "" && (!errors.Is(err, access.ErrForbidden) || !strings.Contains(err.Error(), lacking)) {
				t.Errorf("got %v, want %q", err, lacking)
			}
		}
		apply := func(ctx context.Context, project string, o deploy.Options) error {
			documents, err := spec.Parse([]spec.File{{Name: "p.yaml", Text: project}})
			r.Must(err)
			plans, err := deploy.Apply(ctx, r.Catalog, documents, o)
			for _, p := range plans {
				for _, c := range p.Changes {
					if c.Kind == spec.KindSchedule && c.Action == deploy.Kept {
						t.Errorf("the plan shows %s", c.Name)
					}
				}
			}
			return err
		}
		expect("in production", apply(tester, other, both))
		expect("", apply(tester, flow, inSandbox))
		expect("", apply(editor, flow+"\n---\n"+schedule, here))
		expect("flows.publish", apply(editor, flow, deploy.Options{Envs: here.Envs, RunPast: true}))
		expect("flows.publish in production", apply(editor, other, here))
		expect("flows.edit", apply(publisher, other, publishOnly))
		expect("", apply(editor, other, publishOnly))
		expect("records.edit", apply(publisher, other, here))
		expect("records.view", apply(querier, "{kind: query, name: all, object: note}", here))
		expect("flows.publish", apply(querier, "{kind: object, name: note, fields: {more: text, body: text}}", here))

		_, err := deploy.Deactivate(tester, r.Catalog, "tick", inSandbox)
		expect("flows.publish in production", err)
		expect("flows.publish in production", deploy.Activate(tester, r.Catalog, "tick"))
		expect("flows.publish in sandbox", deploy.Activate(publisher, r.Catalog, "tick"))
		expect("", deploy.Activate(publisher, r.Catalog, "tock"))
		_, err = deploy.Delete(querier, r.Catalog, "", "tock", here)
		expect("flows.publish in production", err)
		_, err = deploy.Delete(publisher, r.Catalog, "", "tock", here)
		expect("", err)
	})
}

func TestAFlowCannotTakeTheNameOfAnotherEnvironmentsSchedule(t *testing.T) {
	r := rig.Scratch(t, "", "{kind: flow, name: tick, steps: [{stop: true}]}\n---\n{kind: schedule, name: daily, every: day, flow: tick}")
	const namesake = "{kind: flow, name: daily, steps: [{stop: true}]}"
	inSandbox := deploy.Options{Envs: []string{"sandbox"}}
	if _, err := r.TryApply(namesake, inSandbox); !errors.Is(err, store.ErrConflict) {
		t.Fatalf("while there is a schedule: %v", err)
	}
	_, err := deploy.Delete(t.Context(), r.Catalog, "", "daily", inSandbox)
	r.Must(err)
	_, err = r.TryApply(namesake, inSandbox)
	r.Must(err)
}
