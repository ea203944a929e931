package batch

import (
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

// account records the batch and charges its quotas, given the items that ran.
func (b *batch) account(ran []*item) {
	if len(ran) == 0 {
		return
	}
	row := store.Batch{Lane: b.lane.ID, Version: b.lane.Version, Size: len(ran), Usage: b.used, HourlyResumes: b.resumes}
	cpu := limitUsage{name: "cpu", limit: int(b.deployed.Budget())}
	state := limitUsage{name: "state_size", limit: b.deployed.Settings.Limits.StateSize}
	var starts int
	var totalLate int64
	for _, it := range ran {
		late := max(0, b.tx.Now.UnixMilli()-it.ready)
		totalLate += late
		row.Late = max(row.Late, late)
		if it.started {
			starts++
			if b.lane.Kind == catalog.Path || it.Firing != "" {
				row.DailyRuns++
			}
		}
		if it.outcome == failed {
			row.Failed++
			continue
		}
		cpu.used = max(cpu.used, int(it.run.Cost()))
		if it.run.Pause != nil {
			row.Paused++
			state.used = max(state.used, len(it.run.Pause.State))
		}
	}
	b.charge(b.dailyRuns, row.DailyRuns)
	b.chargeRates(ran)
	usages := b.limitUsages(b.used)
	for i, s := range append(usages[:], cpu, state) {
		row.Percents[i] = s.percent()
		if nearLimit(s.used, s.limit) {
			b.warn(s.name, s.used, s.limit)
		}
	}
	b.tx.AddBatch(row)
	b.writer.Outcomes(b.lane.Flow).Add(store.Outcomes{Started: int64(starts), Attempts: int64(len(ran)), LateTotal: totalLate, LateMost: row.Late})
}

// percent rounds up, so that it is over 80 just when there is a warning.
func (s limitUsage) percent() int {
	limit := int64(max(s.limit, 1))
	return int((int64(s.used)*100 + limit - 1) / limit)
}
