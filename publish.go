package morrow

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/morrow-engine/morrow/internal/data/action"
	"github.com/morrow-engine/morrow/internal/ops/events"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/store"
)

// An Event is something that has happened, of a kind that the project defines.
type Event struct {
	Name string
	// ID, if it is not "", makes it safe to publish again: it counts once.
	ID string
	// Data has its fields: a struct, read as a [Call]'s Out is, or a map.
	Data any
}

// Publish publishes events, all or none, in a transaction of their own.
func (m *Morrow) Publish(ctx context.Context, events ...Event) error {
	defer m.node.Engine.Wake()
	return m.publish(ctx, nil, events)
}

// PublishTx publishes events inside a transaction of the program's own, on Morrow's
// database. They take effect if and only if that commits. An event that does not fit
// its definition is an error, which publishes none and leaves the transaction usable.
func (m *Morrow) PublishTx(ctx context.Context, tx *sql.Tx, events ...Event) error {
	return m.publish(ctx, store.ExternalSQL(tx), events)
}

// PublishPgx is [Morrow.PublishTx] for a transaction of pgx.
func (m *Morrow) PublishPgx(ctx context.Context, tx pgx.Tx, events ...Event) error {
	return m.publish(ctx, store.ExternalPgx(tx), events)
}

func (m *Morrow) publish(ctx context.Context, host store.ExternalTx, given []Event) (err error) {
	all := make([]events.Event, len(given))
	for i, e := range given {
		all[i] = events.Event{Name: e.Name, ID: e.ID}
		if all[i].Data, err = action.Fields(e.Data); err != nil {
			return fmt.Errorf("the data of %s: %w", nameAmong(given, i), err)
		}
	}
	if host == nil {
		_, err = events.Publish(ctx, m.node.Catalog, m.env, "", all)
	} else {
		err = events.PublishIn(ctx, m.node.Catalog, host, m.env, all)
	}
	if refused, ok := errors.AsType[*records.InputError](err); ok {
		return fmt.Errorf("%s: %w", nameAmong(given, refused.Place), err)
	}
	return err
}

// nameAmong says which of the events is at fault.
func nameAmong(all []Event, index int) string {
	if len(all) == 1 {
		return all[0].Name
	}
	return fmt.Sprintf("%s, at index %d", all[index].Name, index)
}
