package engine_test

import (
	"errors"
	"testing"

	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/report/scenario"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestAnAbortDoesNotLoseAReply(t *testing.T) {
	documents, project, err := spec.Load([]spec.File{{Name: "project.yaml", Text: `
kind: flow
name: ping
schedule: {every: day, at: "12:00"}
steps: [http: {url: "https://example.com/ping"}]
`}})
	if err != nil {
		t.Fatal(err)
	}
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		// The first transaction after the call is taken up is the one that stores its reply.
		calls, aborts := 0, 0
		countCalls := func(s engine.Step) {
			if s.Kind == store.CallHost && s.Flow == "ping" {
				calls++
			}
		}
		abortOnce := func() error {
			if calls == 0 || aborts > 0 {
				return nil
			}
			aborts++
			return errors.New("the connection broke")
		}
		stage, err := scenario.NewStageWith(t.Context(), url, rig.Start, store.Options{Abort: abortOnce}, engine.Options{Lockstep: countCalls})
		if err != nil {
			t.Fatal(err)
		}
		defer stage.Close()
		if err := stage.Deploy(t.Context(), documents, project); err != nil {
			t.Fatal(err)
		}
		if err := stage.Advance(t.Context(), rig.Start.AddDate(0, 0, 1)); err != nil {
			t.Fatal(err)
		}
		completed, err := stage.Records("morrow.runs", "").Count(t.Context(), `row.status == "completed" && row.attempts == 1`)
		if err != nil || calls != 1 || aborts != 1 || completed != 1 {
			t.Errorf("got %d calls, %d aborts and %d completed runs, want one of each: %v", calls, aborts, completed, err)
		}
	})
}
