package store

import (
	"time"
)

// What can have stopped a schedule.
const (
	// StoppedByStep holds across versions, until a step or a person starts it.
	StoppedByStep = "step"
	// StoppedByDefinition holds until that, or a version that is enabled.
	StoppedByDefinition = "definition"
)

// A Schedule is how far an environment has come in a timetable.
type Schedule struct {
	Name string
	// DeployedAt is when it was first deployed.
	DeployedAt time.Time
	// Since is the time up to which it has been dealt with. It is ahead if newer data has moved its last firing there.
	Since time.Time
	// Due is when to look at it next, or zero for never. Too early does no harm.
	Due     time.Time
	Stopped string
	// Fired has the versions that have had their once.
	Fired []string
}

var schedulesTable = newTable("schedules",
	textField("name", func(s *Schedule) *string { return &s.Name }).key(),
	envField[Schedule]().key(),
	timeField("deployed_at", func(s *Schedule) *time.Time { return &s.DeployedAt }),
	timeField("since", func(s *Schedule) *time.Time { return &s.Since }),
	timeField("due", func(s *Schedule) *time.Time { return &s.Due }),
	textField("stopped", func(s *Schedule) *string { return &s.Stopped }),
	wordsField("fired", func(s *Schedule) *[]string { return &s.Fired }),
)

// DueSchedules locks and returns up to limit of the schedules that are due.
func (tx *Tx) DueSchedules(limit int) ([]*Schedule, error) {
	return tx.selectSchedules(compose(`due <= %s ORDER BY env, due LIMIT %s%s`, tx.instant(tx.Now), number(limit), tx.forUpdate(LockOrSkip)))
}

// SchedulesWithNoTime returns the schedules that are not stopped, and yet are never due.
func (tx *Tx) SchedulesWithNoTime() ([]*Schedule, error) {
	return tx.selectSchedules(compose(`due IS NULL AND stopped IS NULL ORDER BY name`))
}

// Schedules returns those of the schedules that have ever been deployed.
func (tx *Tx) Schedules(names []string, locking Locking) ([]*Schedule, error) {
	return tx.selectSchedules(compose(`%s%s`, tx.inTexts("name", names), tx.forUpdate(locking)))
}

func (tx *Tx) selectSchedules(where sql) ([]*Schedule, error) {
	return schedulesTable.selectRows(tx, compose(`env = %s AND %s`, tx.text(tx.Env), where))
}

// AddSchedules stores schedules that are deployed for the first time.
func (tx *Tx) AddSchedules(schedules []*Schedule) { schedulesTable.insert(tx, schedules) }

// SaveSchedules stores changes to schedules that this transaction has locked.
func (tx *Tx) SaveSchedules(schedules []*Schedule) { schedulesTable.update(tx, schedules) }

// SwitchSchedule starts a schedule from now if it is stopped, or stops it.
func (tx *Tx) SwitchSchedule(name string, on bool) {
	which := compose(`name = %s AND env = %s`, tx.text(name), tx.text(tx.Env))
	if on {
		now := tx.instant(tx.Now)
		tx.later(tx.sql(`UPDATE @schedules SET stopped = NULL, since = %s, due = %s WHERE %s AND stopped IS NOT NULL`, now, now, which))
	} else {
		tx.later(tx.sql(`UPDATE @schedules SET stopped = %s, due = NULL WHERE %s`, tx.text(StoppedByStep), which))
	}
}
