package worklog

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/platform/mail"
	"github.com/morrow-engine/morrow/internal/store"
)

// A reportedFailure is a failed attempt that people get an email about: a run's first, or its last.
type reportedFailure struct {
	lane *catalog.Lane
	run  *store.Run
	// retryAt is zero for a run's last attempt.
	retryAt time.Time
}

// loopEmailInterval is the least time between emails about one flow's loops, whose runs fail by the hundred.
const loopEmailInterval = time.Hour

// emailFailures queues one email about all of the writer's failures.
func (wr *Writer) emailFailures(tx *store.Tx) error {
	if len(wr.deployed.Settings.ErrorEmails) == 0 {
		return nil
	}
	failures := wr.failures
	isLoop := func(f reportedFailure) bool { return failedAsLoop(f.run) }
	// Only a batch fails runs as loops, and a batch has one flow.
	if i := slices.IndexFunc(failures, isLoop); i >= 0 {
		count, _, err := tx.CountAttempt("loop email "+tx.Env+" "+failures[i].lane.Flow, 1, loopEmailInterval)
		if err != nil {
			return err
		}
		if count > 1 {
			failures = slices.DeleteFunc(slices.Clone(failures), isLoop)
		}
	}
	if len(failures) > 0 {
		tx.AddEmails([]*store.Email{{Message: failureEmail(wr.deployed, failures)}}, wr.deployed.Captures)
	}
	return nil
}

// failureEmail composes the email about some failures of one flow.
func failureEmail(deployed *catalog.Deployed, failures []reportedFailure) mail.Message {
	const maxListed = 20
	env := deployed.Env
	name := failures[0].lane.Flow
	subject := fmt.Sprintf("Morrow: a run of %s failed in %s", name, env)
	if len(failures) > 1 {
		subject = fmt.Sprintf("Morrow: %d runs of %s failed in %s", len(failures), name, env)
	}
	var body strings.Builder
	for _, f := range failures[:min(len(failures), maxListed)] {
		next := "It will not be tried again unless you retry it." + f.restartAdvice(deployed)
		if !f.retryAt.IsZero() {
			next = "It will be tried again at " + f.retryAt.In(f.lane.Def.Zone).Format(time.RFC3339) + "."
		}
		body.WriteString(catalog.PathName(f.lane.Flow, f.lane.Path))
		if f.run.Record != "" {
			fmt.Fprintf(&body, ", %s %s", f.lane.Object, f.run.Record)
		}
		fmt.Fprintf(&body, ", attempt %d (run %s):\n%s\n%s\n\n", f.run.Attempts, f.run.ID, f.run.Error, next)
	}
	if more := len(failures) - maxListed; more > 0 {
		fmt.Fprintf(&body, "There are %d more.\n\n", more)
	}
	fmt.Fprintf(&body, "To see them all: morrow list morrow.runs --env %s --where 'row.flow == %q and row.error != null'\n", env, name)
	return mail.Message{To: deployed.Settings.ErrorEmails, Subject: subject, Body: body.String()}
}

// restartAdvice says how to restart a paused run that has failed for good, and that a
// retry would leave on an earlier version. For any other run it returns "".
func (f reportedFailure) restartAdvice(deployed *catalog.Deployed) string {
	if f.run.State.Run == "" {
		return ""
	}
	upgrade, err := planUpgrade(deployed, f.lane, &f.run.State, false)
	if err != nil || !upgrade.Behind {
		return ""
	}
	return fmt.Sprintf("\nIt stays on an earlier version, since steps that it has committed have changed. "+
		"\"morrow runs retry %s --restart\" begins it again under the deployed one, and repeats: %s.", f.run.ID, strings.Join(upgrade.Repeats, "; "))
}
