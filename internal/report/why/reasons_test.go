package why_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/action"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/ops/runs"
	"github.com/morrow-engine/morrow/internal/ops/schedules"
	"github.com/morrow-engine/morrow/internal/report/why"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestWorkThatARateHolds(t *testing.T) {
	onBoth(t, strings.Replace(renewal, "retry:", "rate: 1 per day\nretry:", 1), func(t *testing.T, r *rig.Rig) {
		save(r, `{"id": "a", "status": "active", "end_date": "2100-02-06"}`, active)
		r.Elapse(28 * day)
		expect(t, r, "c", remind, armed, "pending timer runs at 2100-02-01 00:00, and is due now",
			"held: a quota, a rate or the flow's calendar holds its work until 2100-02-02 00:00")
	})
}

func TestADeployThatIsStillArming(t *testing.T) {
	onBoth(t, renewal, func(t *testing.T, r *rig.Rig) {
		save(r, active)
		r.Must(r.Catalog.Transact(t.Context(), store.Write, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
			tx.SaveBackfill(&store.Backfill{Lane: deployed.FirstLane("renewal", "remind").ID, Timers: true})
			return nil
		}))
		const pending = "pending timer runs at 2100-02-01 00:00"
		expect(t, r, "c", remind, armed, pending, "deploying: a deploy is still arming and moving this path's timers")
		r.Drain()
		expect(t, r, "c", remind, armed, pending)
	})
}

func TestARunThatWasCancelledByHand(t *testing.T) {
	onBoth(t, renewal, func(t *testing.T, r *rig.Rig) {
		save(r, `{"id": "c", "status": "active", "end_date": "2100-01-08", "amount": 0}`)
		_, err := runs.Cancel(t.Context(), r.Catalog, store.Production, "true")
		r.Must(err)
		expect(t, r, "c", remind, "armed for 2100-01-03 00:00; created", "started version 1",
			"attempt_failed attempt 1: no amount; to be retried at 2100-01-04 10:00", "cancelled by hand", "cancelled: it was cancelled by hand at 2100-01-04 09:01")
	})
}

func TestSchedulesThatAreOverOrHidden(t *testing.T) {
	onBoth(t, `{kind: flow, name: review, object: contract, steps: [{stop: true}]}
---
{kind: schedule, name: daily, flow: review, every: day, at: "12:00", where: "true"}
---
{kind: schedule, name: single, flow: review, once: 2100-01-04 10:00, where: "true"}`, func(t *testing.T, r *rig.Rig) {
		save(r, active)
		r.Must(schedules.Switch(t.Context(), r.Catalog, store.Production, "daily", false))
		r.Elapse(2 * time.Hour)
		s := explain(r, "contract", "c").Schedules
		if got, want := fmt.Sprint(s[0].Reasons, s[1].Reasons), "[{stopped the schedule is stopped}] [{ended the schedule has ended}]"; got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
		e, err := why.Explain(t.Context(), r.Catalog, store.Production, why.Question{Object: "contract", ID: "c", HideSchedules: true})
		r.Must(err)
		if all := fmt.Sprint(e); !e.SchedulesHidden || len(e.Schedules) > 0 || strings.Contains(all, "single") || !strings.Contains(all, "fired by a schedule") {
			t.Errorf("got %s", all)
		}
	})
}

func TestARecordThatMatchesAScheduleWhoseFiringErrored(t *testing.T) {
	onBoth(t, `{kind: flow, name: review, object: contract, schedule: {every: day, at: "10:00", where: "true", max_records: 1}, steps: [{stop: true}]}`,
		func(t *testing.T, r *rig.Rig) {
			save(r, active, `{"id": "d"}`)
			r.Elapse(time.Hour)
			if s := explain(r, "contract", "c").Schedules[0]; !s.Matches || !strings.HasPrefix(s.Trouble, "the one for 2100-01-04 10:00 ended as errored: 2 records match") {
				t.Errorf("got %+v", s)
			}
			r.Must(r.Records("contract", "").Delete(t.Context(), []string{"d"}))
			r.Elapse(day)
			if s := explain(r, "contract", "c").Schedules[0]; s.Trouble != "" {
				t.Errorf("after a good firing: %s", s.Trouble)
			}
		})
}

func TestCallsAndQueuedRuns(t *testing.T) {
	onBoth(t, "", func(t *testing.T, r *rig.Rig) {
		// The question is put while the first run's call is in flight.
		var during []why.Explanation
		sign := spec.NewSignature("sign", true, spec.Shape{}, spec.Shape{})
		r.Catalog.Code = action.Set{"sign": action.New(sign, func(context.Context, *store.ActionTx, []*action.Item) error {
			e, err := why.Explain(t.Context(), r.Catalog, store.Production, why.Question{Object: "contract", ID: "c"})
			during = append(during, e)
			return err
		}, nil)}
		r.Apply(sign.Source + `---
{kind: flow, name: ask, object: contract, overlap: queue, trigger: {change: [created, updated]}, steps: [{action: sign}]}`)
		r.Save("contract", active)
		r.Save("contract", `{"id": "c", "amount": 1}`)
		r.Drain()
		var got []string
		for _, w := range during[0].Paths[0].Pending {
			got = append(got, w.Kind+": "+w.Text)
		}
		if want := []string{"queued: behind a run that it must not overlap", "call: waits for the answer to an outside call"}; !slices.Equal(got, want) {
			t.Errorf("got %q\nwant %q", got, want)
		}
	})
}

func TestWorkThatNeedsAnActionWhichThisProcessLacks(t *testing.T) {
	onBoth(t, `{kind: action, name: sign}
---
{kind: flow, name: ask, object: contract, trigger: {change: created}, steps: [{action: sign}]}`, func(t *testing.T, r *rig.Rig) {
		save(r, active)
		reasons := explain(r, "contract", "c").Paths[0].Reasons
		if len(reasons) != 1 || reasons[0].Code != "action" || !strings.Contains(reasons[0].Text, "sign is not registered") {
			t.Errorf("got %v", reasons)
		}
	})
}

func TestOtherRecordsRunsThatFollowIt(t *testing.T) {
	onBoth(t, `{kind: flow, name: later, object: contract, steps: [{stop: true}]}
---
kind: flow
name: follow
object: contract
trigger: {change: created}
steps:
  - {start: later, record: "${record}", at: 1 day after review, of: "${record.account}"}
  - wait: [{name: reviewed, at: review, of: "${record.account}"}, {name: ends, at: end_date}]
`, func(t *testing.T, r *rig.Rig) {
		// The two records have one id, which must not make the contract's runs the account's own.
		r.Save("account", `{"id": "c", "review": "2100-01-20"}`)
		save(r, `{"id": "c", "account": "c", "end_date": "2100-02-06"}`)
		var got []string
		for _, f := range explain(r, "account", "c").Followers {
			got = append(got, fmt.Sprint(f.Flow, " ", f.Object, " ", f.Record, " ", f.Text))
		}
		slices.Sort(got)
		want := []string{
			"follow contract c waits for reviewed: 2100-01-20 00:00, following review of account c; or ends: 2100-02-06 00:00, following end_date",
			"later contract c runs at 2100-01-21 00:00, following review of account c",
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q\nwant %q", got, want)
		}
		if own := explain(r, "contract", "c").Followers; len(own) > 0 {
			t.Errorf("its own runs follow it: %v", own)
		}
		e, err := why.Explain(t.Context(), r.Catalog, store.Production, why.Question{Object: "account", ID: "c", Limit: 1})
		if r.Must(err); len(e.Followers) != 1 || !e.FollowersTruncated {
			t.Errorf("with a limit of 1: %+v", e)
		}
	})
}

func TestAPausedRunsRetryIsToldAsATimer(t *testing.T) {
	pausing := strings.Replace(renewal, "steps: [", "steps: [{wait: 1 second}, ", 1)
	onBoth(t, pausing, func(t *testing.T, r *rig.Rig) {
		save(r, `{"id": "c", "status": "active", "end_date": "2100-01-08", "amount": 0}`)
		told := func() string { return lines(explain(r, "contract", "c").Paths[0]) }
		endsWith := func(want string) {
			t.Helper()
			if got := told(); !strings.HasSuffix(got, want) {
				t.Errorf("got:\n%s\nwant it to end with:\n%s", got, want)
			}
		}
		endsWith("pending retry attempt 2 at 2100-01-04 10:00:01")

		r.Apply(strings.Replace(pausing, "5 days", "1 day", 1))
		endsWith("will_not_run: its time is now 2100-01-07 00:00, so the retry will be cancelled and the timer start afresh")

		r.Elapse(time.Hour)
		endsWith("pending timer runs at 2100-01-07 00:00")
		if got := told(); strings.Contains(got, "repeats") {
			t.Errorf("a path without repeat is said to repeat:\n%s", got)
		}
	})
}
