// Package events takes events in from outside: published by a caller, or
// delivered to a webhook. An event is checked against its definition and stored;
// the engine matches it afterwards, so publishing never waits for a run.
package events

import (
	"context"
	"errors"
	"fmt"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/store"
)

// An Event is one to be published.
type Event struct {
	Name string
	// ID, if it is not "", makes it safe to publish again: it counts once.
	ID   string
	Data map[string]value.Value
}

// Published says what came of publishing.
type Published struct {
	Published  int `json:"published"`
	Duplicates int `json:"duplicates" doc:"Events whose id had been published before."`
}

// Publish publishes events, all or none, in order. An error about one of them is
// a *records.InputError whose Place is its index.
func Publish(ctx context.Context, c *catalog.Catalog, env, user string, events []Event) (done Published, err error) {
	err = c.Transact(ctx, store.Write, env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		done.Published, err = add(tx, deployed, user, events)
		done.Duplicates = len(events) - done.Published
		return err
	})
	return done, err
}

// PublishIn is Publish inside an application's own transaction, as the default user.
func PublishIn(ctx context.Context, c *catalog.Catalog, external store.ExternalTx, env string, events []Event) error {
	return c.Join(ctx, external, env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		_, err := add(tx, deployed, "", events)
		return err
	})
}

// add validates and stores events, and returns how many were not duplicates.
func add(tx *store.Tx, deployed *catalog.Deployed, user string, events []Event) (added int, err error) {
	stored := make([]*store.Event, len(events))
	for i, e := range events {
		if stored[i], err = accept(deployed, e); err != nil {
			return 0, &records.InputError{Place: i, Err: err}
		}
		stored[i].User = user
	}
	return tx.AddEvents(stored)
}

// accept validates an event against its definition.
func accept(deployed *catalog.Deployed, e Event) (*store.Event, error) {
	definition, err := deployed.Event(e.Name)
	if err != nil {
		return nil, store.Mark(err, store.ErrNotFound)
	}
	data, err := definition.Data.Accept(e.Data, deployed.Settings.Zone)
	switch {
	case definition.BuiltIn():
		err = errors.New(e.Name + " is published by Morrow alone")
	case len(e.ID) > value.MaxIDLength || store.Storable(e.ID) != e.ID:
		err = fmt.Errorf("the id of an event is text of at most %d bytes", value.MaxIDLength)
	}
	if err != nil {
		return nil, store.Mark(err, store.ErrRejected)
	}
	return &store.Event{Name: e.Name, Key: e.ID, Data: data}, nil
}
