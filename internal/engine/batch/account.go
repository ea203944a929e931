package batch

import (
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

// account records the batch and charges its quotas, given the tasks that ran.
func (b *batch) account(ran []*task) {
	if len(ran) == 0 {
		return
	}
	row := store.Batch{Lane: b.lane.ID, Version: b.lane.Version, Size: len(ran), Usage: b.used, HourlyResumes: b.resumes}
	var (
		starts     int
		late       int64
		cpu, state = share{name: "cpu", limit: int(b.deployed.Budget())}, share{name: "state_size", limit: b.deployed.Settings.Limits.StateSize}
	)
	count := func(n *int, counts bool) {
		if counts {
			*n++
		}
	}
	now := b.tx.Now.UnixMilli()
	for _, t := range ran {
		late, row.Late = late+max(0, now-t.ready), max(row.Late, now-t.ready)
		count(&starts, t.started)
		count(&row.DailyRuns, t.started && (b.lane.Kind == catalog.Path || t.Firing != ""))
		if count(&row.Failed, t.outcome == failed); t.outcome == failed {
			continue
		}
		if cpu.used = max(cpu.used, int(t.run.Cost())); t.run.Pause != nil {
			row.Paused++
			state.used = max(state.used, len(t.run.Pause.State))
		}
	}
	b.charge(b.dailyRuns, row.DailyRuns)
	b.charge(b.rate, starts)
	shares := b.shares(b.used)
	for i, s := range append(shares[:], cpu, state) {
		if row.Percents[i] = s.percent(); nearly(s.used, s.limit) {
			b.warn(s.name, s.used, s.limit)
		}
	}
	b.tx.AddBatch(row)
	b.writer.Outcomes(b.lane.Flow).Add(store.Outcomes{Started: int64(starts), Attempts: int64(len(ran)), LateTotal: late, LateMost: row.Late})
}

// percent rounds up, so that it is over 80 just when there is a warning.
func (s share) percent() int {
	limit := int64(max(s.limit, 1))
	return int((int64(s.used)*100 + limit - 1) / limit)
}
