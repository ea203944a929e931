package store

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// An Arm is one thing that a paused run waits for, or the field that the timer
// of a start step follows. It may be changed only while its work is locked.
type Arm struct {
	Work  WorkKey
	Index int
	Name  string
	// Due is when it is to be met, if that is known, or when it was.
	Due time.Time
	// Met is set once something other than time has met it. Only a date that is put ahead undoes that.
	Met bool
	// Key finds the arm for an Event that may meet it. Until it has been checked
	// against the events that came before it, it is Fresh.
	Event, Key string
	Fresh      bool
	// Watched is the record of Object whose changes it follows, by the fields in Reads.
	Object, Watched string
	Reads           []string
	ArmDetail
}

// ArmDetail is the part of an arm that no query looks into.
type ArmDetail struct {
	// Exact is set if any event with the arm's Key meets it.
	Exact bool `json:"exact,omitempty"`
	// Since is the place after which events count; once the arm is met, it is the place of what met it.
	Since Place       `json:"since,omitzero"`
	Data  value.Value `json:"data,omitzero"`
	// Wakes counts the waits, this one included, that runs have ended in a row with no time passing.
	Wakes int `json:"wakes,omitempty"`
	// Budgets is the part of the waking run's chain that a resumed run can inherit.
	Budgets []string `json:"budgets,omitempty"`
	// AfterChange is the last change of the watched record that came before the arm.
	AfterChange int64 `json:"after_change,omitempty"`
	// Deadline, if it is not zero, is when a start step's timer is last in time for its date.
	Deadline time.Time `json:"deadline,omitzero"`
	// Rule is nil for an arm that waits for a condition on the record.
	Rule *flow.Rule `json:"rule,omitempty"`
}

// Place returns where an arm with a Due is met, or was. A time comes before all else in its instant.
func (a *Arm) Place() Place { return Place{At: a.Due, Seq: a.Since.Seq, Serial: a.Since.Serial} }

// Meet records that the arm was met at a time.
func (a *Arm) Meet(at time.Time) {
	a.Due, a.Met, a.Key, a.Fresh, a.Watched = at, true, "", false, ""
}

// Arms returns the arms of some work, in order.
func (tx *Tx) Arms(work []*Work) (arms []*Arm, err error) {
	if len(work) == 0 {
		return nil, nil
	}
	q := tx.sql(`SELECT seq, arm, record, lane, name, due, met, event, "key", fresh, source, watched, reads, detail
		FROM @arms WHERE %s ORDER BY seq, arm`, tx.in(raw("seq"), value.Integer, seqColumn(work).values(len(work))))
	kinds := []value.Kind{
		value.Integer, value.Integer, value.Text, value.Integer, value.Text, value.Datetime, value.Boolean,
		value.Text, value.Text, value.Text, value.Text, value.Text, value.Text, value.Text,
	}
	var unreadable error
	err = tx.each(q, kinds, func(row []value.Value) {
		a := &Arm{
			Work: WorkKey{row[3].Integer(), row[2].Text(), row[0].Integer()}, Index: int(row[1].Integer()), Name: row[4].Text(),
			Due: row[5].Datetime(), Met: row[6].True(), Event: row[7].Text(), Key: row[8].Text(), Fresh: !row[9].IsNull(),
			Object: strings.TrimPrefix(row[10].Text(), tx.Env+"."), Watched: row[11].Text(), Reads: strings.Fields(row[12].Text()),
		}
		if detail := row[13].Text(); detail != "" {
			unreadable = cmp.Or(unreadable, json.Unmarshal([]byte(detail), &a.ArmDetail))
		}
		arms = append(arms, a)
	})
	return arms, cmp.Or(err, unreadable)
}

// AddArms stores new arms.
func (tx *Tx) AddArms(arms []*Arm) {
	tx.insert(tx.sql("@arms"), len(arms), slices.Concat(armKeys(arms), tx.armStates(arms), []column{
		columnOf(arms, "record", value.Text, func(a *Arm) value.Value { return value.NewText(a.Work.Record) }),
		integerColumn(arms, "lane", func(a *Arm) int64 { return a.Work.Lane }),
		textColumn(arms, "name", func(a *Arm) string { return a.Name }),
		textColumn(arms, "event", func(a *Arm) string { return a.Event }),
		textColumn(arms, "reads", func(a *Arm) string { return strings.Join(a.Reads, " ") }),
		textColumn(arms, "source", func(a *Arm) string {
			if a.Object == "" {
				return ""
			}
			return source(tx.Env, a.Object)
		}),
	})...)
}

// SaveArms stores how arms now stand.
func (tx *Tx) SaveArms(arms []*Arm) {
	tx.update(tx.sql("@arms"), len(arms), armKeys(arms), tx.armStates(arms)...)
}

// RemoveArms deletes arms.
func (tx *Tx) RemoveArms(arms []*Arm) { tx.remove(tx.sql("@arms"), len(arms), armKeys(arms)...) }

// Disarm deletes all the arms of some work, and any call that it waits for.
func (tx *Tx) Disarm(work []*Work) {
	tx.remove(tx.sql("@arms"), len(work), seqColumn(work))
	tx.remove(tx.sql("@calls"), len(work), seqColumn(work))
}

func armKeys(arms []*Arm) []column {
	return []column{
		integerColumn(arms, "seq", func(a *Arm) int64 { return a.Work.Seq }),
		integerColumn(arms, "arm", func(a *Arm) int { return a.Index }),
	}
}

func (tx *Tx) armStates(arms []*Arm) []column {
	details := make([]string, len(arms))
	for i, a := range arms {
		if detail := marshal(a.ArmDetail); detail != "{}" {
			details[i] = detail
		}
	}
	return []column{
		timeColumn(arms, "due", func(a *Arm) time.Time { return a.Due }),
		booleanColumn(arms, "met", func(a *Arm) bool { return a.Met }),
		textColumn(arms, "key", func(a *Arm) string { return a.Key }),
		textColumn(arms, "watched", func(a *Arm) string { return a.Watched }),
		textColumn(details, "detail", func(detail string) string { return detail }),
		textColumn(arms, "fresh", func(a *Arm) string {
			if a.Fresh {
				return tx.Env
			}
			return ""
		}),
	}
}

// FreshArms returns the work of up to limit arms that are fresh.
func (tx *Tx) FreshArms(limit int) ([]WorkKey, error) {
	return tx.armedWork(compose(`fresh = %s ORDER BY fresh, seq LIMIT %s`, tx.text(tx.Env), number(limit)))
}

// ArmsWithKeys returns the work of the arms that have those keys, and are not fresh.
func (tx *Tx) ArmsWithKeys(keys []string) ([]WorkKey, error) {
	return tx.armedWork(compose(`%s AND "key" IS NOT NULL AND fresh IS NULL`, tx.inTexts(`"key"`, keys)))
}

// ArmsWatching returns the work of the arms that follow those records.
func (tx *Tx) ArmsWatching(o *value.Object, records []string) ([]WorkKey, error) {
	return tx.armedWork(compose(`%s AND watched IS NOT NULL AND source = %s`, tx.inTexts("watched", records), tx.text(source(tx.Env, o.Name))))
}

func (tx *Tx) armedWork(where sql) (keys []WorkKey, err error) {
	q := tx.sql(`SELECT lane, record, seq FROM @arms WHERE %s`, where)
	err = tx.each(q, []value.Kind{value.Integer, value.Text, value.Integer}, func(row []value.Value) {
		keys = append(keys, WorkKey{row[0].Integer(), row[1].Text(), row[2].Integer()})
	})
	return keys, err
}

// WatchedFields returns the fields of an object that any arm follows. It reads
// every arm, which only a deploy can afford.
func (tx *Tx) WatchedFields(o *value.Object) ([]string, error) {
	tx.plan(byCost)
	defer tx.plan(byKey)
	reads, err := tx.texts(tx.sql(`SELECT DISTINCT reads FROM @arms WHERE watched IS NOT NULL AND source = %s`, tx.text(source(tx.Env, o.Name))))
	return strings.Fields(strings.Join(reads, " ")), err
}

// CountWaiting returns how many runs of a lane wait for an event, or limit if there are more.
func (tx *Tx) CountWaiting(event string, lane, limit int64) (int64, error) {
	row, err := tx.one(tx.sql(`SELECT count(*) FROM (SELECT DISTINCT seq FROM @arms
		WHERE event IS NOT NULL AND event = %s AND lane = %s ORDER BY seq LIMIT %s) AS waiting`,
		tx.text(event), tx.integer(lane), tx.integer(limit)), value.Integer)
	if err != nil {
		return 0, err
	}
	return row[0].Integer(), nil
}
