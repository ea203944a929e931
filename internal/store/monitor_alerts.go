package store

import (
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// An Alert is something that people have been told is wrong. At most one is open for a kind and a subject.
type Alert struct {
	ID, Kind, Subject string
	Flow, Message     string
	// SeenAt is when it was last found to hold.
	RaisedAt, SeenAt, ResolvedAt time.Time
	// Mended is set if what went wrong has gone right since.
	Mended bool
}

// OpenAlerts returns the environment's alerts that are not resolved, oldest first.
func (tx *Tx) OpenAlerts() (alerts []*Alert, err error) {
	q := tx.sql(`SELECT id, kind, subject, flow, message, raised_at, seen_at, mended FROM @alerts
		WHERE env = %s AND resolved_at IS NULL ORDER BY raised_at, kind, subject`, tx.text(tx.Env))
	kinds := []value.Kind{value.Text, value.Text, value.Text, value.Text, value.Text, value.Datetime, value.Datetime, value.Boolean}
	err = tx.each(q, kinds, func(row []value.Value) {
		alerts = append(alerts, &Alert{
			ID: row[0].Text(), Kind: row[1].Text(), Subject: row[2].Text(), Flow: row[3].Text(), Message: row[4].Text(),
			RaisedAt: row[5].Datetime(), SeenAt: row[6].Datetime(), Mended: row[7].True(),
		})
	})
	return alerts, err
}

// SaveAlerts stores how some alerts now stand, and then adds others.
func (tx *Tx) SaveAlerts(changed, added []*Alert) {
	key := func(alerts []*Alert) column { return textColumn(alerts, "id", func(a *Alert) string { return a.ID }) }
	standing := func(alerts []*Alert) []column {
		return []column{
			timeColumn(alerts, "seen_at", func(a *Alert) time.Time { return a.SeenAt }),
			timeColumn(alerts, "resolved_at", func(a *Alert) time.Time { return a.ResolvedAt }),
			booleanColumn(alerts, "mended", func(a *Alert) bool { return a.Mended }),
		}
	}
	tx.update(tx.sql("@alerts"), len(changed), []column{key(changed)}, standing(changed)...)
	tx.insert(tx.sql("@alerts"), len(added), append([]column{
		key(added), tx.envColumn(), timeConstant("raised_at", tx.Now),
		textColumn(added, "kind", func(a *Alert) string { return a.Kind }),
		textColumn(added, "subject", func(a *Alert) string { return a.Subject }),
		textColumn(added, "flow", func(a *Alert) string { return a.Flow }),
		textColumn(added, "message", func(a *Alert) string { return a.Message }),
	}, standing(added)...)...)
}

// AlertsDue returns when the next look for alerts is due, and what the last one left for it.
func (tx *Tx) AlertsDue() (due time.Time, memory string, err error) {
	row, err := tx.one(tx.sql(`SELECT watch_at, watch FROM @environments WHERE name = %s`, tx.text(tx.Env)), value.Datetime, value.Text)
	if err != nil {
		return due, "", err
	}
	return row[0].Datetime(), row[1].Text(), nil
}

// LookForAlertsAt sets when the next look for alerts is due. The zero time is never.
func (tx *Tx) LookForAlertsAt(at time.Time) {
	tx.later(tx.sql(`UPDATE @environments SET watch_at = %s WHERE name = %s`, tx.instant(at), tx.text(tx.Env)))
}

// SaveAlertsLook is LookForAlertsAt, with something for that look to know.
func (tx *Tx) SaveAlertsLook(at time.Time, memory string) {
	tx.later(tx.sql(`UPDATE @environments SET watch_at = %s, watch = %s WHERE name = %s`, tx.instant(at), tx.text(memory), tx.text(tx.Env)))
}
