package catalog

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// assignLocks keeps batches serialisable across workers. Row locks already
// order those that only write; what they cannot cover is a read, which must
// also hold for rows that do not exist yet. So where one lane reads an object
// that some lane writes, its readers have it alone and its writers share it.
// An object that is only read, or only written, needs no lock.
func (l *Deployed) assignLocks() {
	var running []*Lane
	read, written := map[*value.Object]bool{}, map[*value.Object]bool{}
	for _, lane := range l.Lanes {
		if lane.Deployed && lane.Program != nil {
			running = append(running, lane)
			maps.Copy(read, lane.Access.Reads)
			maps.Copy(written, lane.Access.Writes)
			for _, a := range lane.Access.Actions {
				if !a.External { // Its SQL may write whatever the flow reads.
					maps.Copy(written, lane.Access.Reads)
				}
			}
		}
	}
	scheduled := map[string]bool{}
	for _, s := range l.Schedules {
		scheduled[s.Flow] = true
	}
	for _, lane := range running {
		for o := range read {
			if access := lane.Access; written[o] && (access.Reads[o] || access.Writes[o]) {
				lane.Locks = append(lane.Locks, store.Lock{Name: "records " + o.Name, Exclusive: access.Reads[o]})
			}
		}
		// These look at other work, and must not miss what is about to be committed.
		if lane.Def.Overlap != spec.OverlapAllow {
			lane.Locks = append(lane.Locks, store.Lock{Name: "flow " + lane.Flow, Exclusive: true})
		}
		for _, starter := range lane.Access.Starters {
			if !starter.Own {
				lane.Locks = append(lane.Locks, store.Lock{Name: "start " + starter.ID, Exclusive: true})
			}
		}
		// A record's runs start in order, so two workers would only get in each other's way.
		if lane.Kind == Steps && lane.Def.Object != nil {
			lane.Locks = append(lane.Locks, store.Lock{Name: "lane " + strconv.FormatInt(lane.ID, 10), Exclusive: true})
		}
		for _, quota := range l.quotasOf(lane, scheduled[lane.Flow]) {
			lane.Locks = append(lane.Locks, store.Lock{Name: "quota " + quota, Exclusive: true})
		}
		// Locks that are always taken in one order cannot deadlock.
		slices.SortFunc(lane.Locks, func(a, b store.Lock) int { return strings.Compare(a.Name, b.Name) })
	}
}

// The names of an environment's quotas.
const (
	DailyRuns     = "daily_runs"
	HourlyResumes = "hourly_resumes"
)

// RateOf names the quota that is a flow's rate.
func RateOf(flow string) string { return "rate of " + flow }

// quotasOf returns the quotas that a lane's batches may be charged to.
func (l *Deployed) quotasOf(lane *Lane, scheduled bool) (quotas []string) {
	limits := l.Settings.Limits
	if lane.Kind == Paused {
		if limits.HourlyResumes > 0 {
			return []string{HourlyResumes}
		}
		return nil
	}
	if limits.DailyRuns > 0 && (lane.Kind == Path || lane.Kind == Fired || lane.Kind == Steps && scheduled) {
		quotas = append(quotas, DailyRuns)
	}
	if lane.Def.Rate.N > 0 {
		quotas = append(quotas, RateOf(lane.Flow))
	}
	return quotas
}

// Serial reports whether only one of the lane's batches can run at a time.
func (l *Lane) Serial() bool {
	return slices.ContainsFunc(l.Locks, func(lock store.Lock) bool { return lock.Exclusive })
}

// SerialBecause gives the reasons why only one of the lane's batches can run at a time.
func (l *Lane) SerialBecause() []string {
	reasons := []string{}
	for _, lock := range l.Locks {
		if kind, name, _ := strings.Cut(lock.Name, " "); lock.Exclusive {
			reasons = append(reasons, map[string]string{
				"records": "it reads " + name + ", which a flow writes",
				"flow":    "its overlap is " + string(l.Def.Overlap),
				"start":   "it leaves timers for other records",
				"lane":    "each record's runs start in order",
				"quota":   "it counts towards the quota " + name,
			}[kind])
		}
	}
	return slices.Compact(reasons)
}
