package store

import (
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// KeepOutcomes is how long the counts of outcomes are kept. They hold no record's values.
const KeepOutcomes = 100 * 24 * time.Hour

// Outcomes count what became of some runs.
type Outcomes struct {
	// Attempts has each time that a run was worked on: its start, its resumes and its retries.
	Started, Attempts int64
	// Retried counts the failures that left a run retrying, and Failed those that ended it.
	Completed, Retried, Failed, Cancelled, Skipped int64
	// These are how late the attempts were, in milliseconds.
	LateTotal, LateMost int64
}

// outcomeNames end with the only one that is not a sum.
var outcomeNames = [...]string{"started", "attempts", "completed", "retried", "failed", "cancelled", "skipped", "late_total", "late_most"}

const outcomeSums = len(outcomeNames) - 1

func (o *Outcomes) parts() [len(outcomeNames)]*int64 {
	return [...]*int64{&o.Started, &o.Attempts, &o.Completed, &o.Retried, &o.Failed, &o.Cancelled, &o.Skipped, &o.LateTotal, &o.LateMost}
}

// Add counts more in.
func (o *Outcomes) Add(more Outcomes) {
	mine, theirs := o.parts(), more.parts()
	for i := range outcomeSums {
		*mine[i] += *theirs[i]
	}
	o.LateMost = max(o.LateMost, more.LateMost)
}

// FlowOutcomes are those of one flow in one hour.
type FlowOutcomes struct {
	// Env is set only for the observer.
	Env, Flow string
	Hour      time.Time
	Outcomes
}

// Observe has fn called with the outcomes of each transaction that commits. It must come before the first.
func (s *Store) Observe(fn func([]*FlowOutcomes)) { s.observer = fn }

// AddOutcomes leaves outcomes to be folded into their hours.
func (tx *Tx) AddOutcomes(outcomes []*FlowOutcomes) {
	for _, o := range outcomes {
		o.Env, tx.outcomes = tx.Env, append(tx.outcomes, o)
	}
	tx.insert(tx.sql("@outcomes"), len(outcomes), append([]column{tx.newIDs(len(outcomes), tx.Now)}, tx.outcomeColumns(outcomes)...)...)
}

func (tx *Tx) outcomeColumns(outcomes []*FlowOutcomes) []column {
	columns := []column{
		textColumn(outcomes, "flow", func(o *FlowOutcomes) string { return o.Flow }), tx.envColumn(),
		timeColumn(outcomes, "hour", func(o *FlowOutcomes) time.Time { return o.Hour }),
	}
	for i, name := range outcomeNames {
		columns = append(columns, integerColumn(outcomes, name, func(o *FlowOutcomes) int64 { return *o.parts()[i] }))
	}
	return columns
}

// FoldOutcomes adds all that has been left to its hours, and forgets the hours that are too old.
func (tx *Tx) FoldOutcomes() error {
	type place struct {
		flow string
		hour int64
	}
	var folded []*FlowOutcomes
	places := map[place]*FlowOutcomes{}
	taken := tx.sql(`DELETE FROM @outcomes WHERE env = %s RETURNING flow, hour, `+strings.Join(outcomeNames[:], ", "), tx.text(tx.Env))
	err := tx.eachOutcome(taken, func(o FlowOutcomes) {
		at := place{o.Flow, o.Hour.Unix()}
		if places[at] == nil {
			places[at] = &FlowOutcomes{Flow: o.Flow, Hour: o.Hour}
			folded = append(folded, places[at])
		}
		places[at].Add(o.Outcomes)
	})
	if err != nil || len(folded) == 0 {
		return err
	}
	var sums strings.Builder
	for _, name := range outcomeNames[:outcomeSums] {
		sums.WriteString(name + " = t." + name + " + excluded." + name + ", ")
	}
	for _, q := range tx.inserts(tx.sql("@hours AS t"), len(folded), tx.outcomeColumns(folded)) {
		tx.later(compose(`%s WHERE true ON CONFLICT (env, hour, flow) DO UPDATE SET `+sums.String()+
			`late_most = CASE WHEN excluded.late_most > t.late_most THEN excluded.late_most ELSE t.late_most END`, q))
	}
	tx.later(tx.sql(`DELETE FROM @hours WHERE env = %s AND hour < %s`, tx.text(tx.Env), tx.instant(tx.Now.Add(-KeepOutcomes))))
	return nil
}

// OutcomesSince calls each with the outcomes from some hour on. A flow's hour may come in several parts.
func (tx *Tx) OutcomesSince(hour time.Time, each func(FlowOutcomes)) error {
	from := func(table string) sql {
		return tx.sql(`SELECT flow, hour, `+strings.Join(outcomeNames[:], ", ")+` FROM @`+table+` WHERE env = %s AND hour >= %s`, tx.text(tx.Env), tx.instant(hour))
	}
	return tx.eachOutcome(compose(`%s UNION ALL %s`, from("hours"), from("outcomes")), each)
}

func (tx *Tx) eachOutcome(q sql, each func(FlowOutcomes)) error {
	kinds := append([]value.Kind{value.Text, value.Datetime}, slices.Repeat([]value.Kind{value.Integer}, len(outcomeNames))...)
	return tx.each(q, kinds, func(row []value.Value) {
		o := FlowOutcomes{Flow: row[0].Text(), Hour: row[1].Datetime()}
		for i, part := range o.parts() {
			*part = row[2+i].Integer()
		}
		each(o)
	})
}
