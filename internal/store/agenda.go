package store

import (
	"context"
	"time"

	"github.com/morrow-engine/morrow/internal/value"
)

// A Chore is a kind of thing that the engine has to do.
type Chore int

// The chores, in the order in which they are best done.
const (
	MatchChanges Chore = iota
	SurveyLane
	RunLane
	SendEmail
)

// An Item is a chore and what it is about.
type Item struct {
	Chore Chore
	Env   string
	// Object is set for MatchChanges, and Lane for SurveyLane and RunLane.
	Object string
	Lane   int64
}

// An Agenda is all that there is to do, in every environment.
type Agenda struct {
	Now time.Time
	// Entries has each item that is due, or will be.
	Entries []Entry
}

// An Entry is an item and the earliest time that it has work for.
type Entry struct {
	Item
	Due time.Time
}

// Agenda looks for work. It is one statement and an index probe for each lane
// and object, so that it can be polled.
func (s *Store) Agenda(ctx context.Context) (agenda Agenda, err error) {
	err = s.transact(ctx, Read, func(tx *Tx) error {
		tx.plan(byKey)
		const clockRow = -1
		q := tx.sql(`SELECT %s, '', '', 0, %s
			UNION ALL SELECT %s, env, name, 0, (SELECT at FROM @changes WHERE source = d.env || '.' || d.name AND id > 0 ORDER BY id LIMIT 1)
				FROM @deployments AS d WHERE kind = 'object'
			UNION ALL SELECT %s, (SELECT env FROM @lanes WHERE id = s.lane), '', lane, %s FROM @surveys AS s WHERE NOT done
			UNION ALL SELECT %s, env, '', id, (SELECT due FROM @work WHERE lane = l.id AND due IS NOT NULL ORDER BY due LIMIT 1) FROM @lanes AS l
			UNION ALL SELECT %s, '', '', 0, (SELECT due FROM @emails WHERE due IS NOT NULL ORDER BY due LIMIT 1)`,
			number(clockRow), tx.now(), number(int(MatchChanges)), number(int(SurveyLane)), tx.now(), number(int(RunLane)), number(int(SendEmail)))
		return tx.each(q, []value.Kind{value.Integer, value.Text, value.Text, value.Integer, value.Datetime}, func(row []value.Value) {
			switch chore := Chore(row[0].Integer()); {
			case chore == clockRow:
				agenda.Now = tx.timeOr(row[4])
			case row[4].IsNull():
			case chore == MatchChanges || chore == SurveyLane:
				agenda.Entries = append(agenda.Entries, Entry{Item: Item{chore, row[1].Text(), row[2].Text(), row[3].Integer()}})
			default:
				agenda.Entries = append(agenda.Entries, Entry{Item{chore, row[1].Text(), "", row[3].Integer()}, row[4].Datetime()})
			}
		})
	})
	return agenda, err
}
