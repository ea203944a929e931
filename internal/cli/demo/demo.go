// Package demo is a Morrow that needs no set-up and leaves nothing behind: a
// scratch database, a mail server of its own, and a clock that can be moved on.
//
// Only those three differ from production. Moving the clock stops at every time
// at which something is due, so each run sees the time that it was meant for.
package demo

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/morrow-engine/morrow/internal/api/login"
	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/engine/outbox"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/node"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/platform/mail"
	"github.com/morrow-engine/morrow/internal/store"
)

// Options are a demo's settings.
type Options struct {
	// Mail is nil for a server on loopback that passes nothing on.
	Mail outbox.Sender
	// OnEmail is told of each email as the mail server takes or refuses it.
	OnEmail func(mail.Message, error)
	Log     *slog.Logger
}

// A Demo is a node on a clock that can be moved. Its workers start with the first call to Settle.
type Demo struct {
	*node.Node
	// Guest is the admin whom a link logs in.
	Guest login.Guest
	clock clock.Shifted
	inbox *inbox

	mu sync.Mutex
	// stop ends the workers, and waits for them.
	stop func()
}

// Open returns a demo whose business has been running for some weeks. OnEmail is told only of what follows.
func Open(ctx context.Context, o Options) (d *Demo, err error) {
	d = &Demo{Guest: login.Guest{User: "admin@example.com", Secret: rand.Text()}, stop: func() {}}
	if o.Mail == nil {
		if d.inbox, err = openInbox(); err != nil {
			return nil, err
		}
		o.Mail = d.inbox.client
	}
	d.clock.Advance(-pastDays * 24 * time.Hour)
	post := &watched{server: o.Mail, tell: o.OnEmail}
	d.Node, err = node.Open(ctx, node.Options{
		Store: store.Options{Scratch: true, Clock: &d.clock}, Mail: post, Log: o.Log, Clock: d,
		Login: login.Options{Guest: d.Guest},
	})
	if err != nil {
		return nil, errors.Join(err, d.inbox.close())
	}
	if _, err := access.NewGate(d.Store).AddUser(ctx, d.Guest.User, []store.Grant{{Role: access.AdminRole}}); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	if err := d.live(ctx); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	post.open = true
	return d, nil
}

// Close stops the workers and removes the database.
func (d *Demo) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.stop()
	return errors.Join(d.Node.Close(), d.inbox.close())
}

// Now returns the demo's time.
func (d *Demo) Now() time.Time { return d.clock.Now() }

// Settle returns once all that is due is done.
func (d *Demo) Settle(ctx context.Context) error {
	_, err := d.Advance(ctx, calendar.Span{})
	return err
}

// farthest keeps the clock's lead well inside what a Duration holds.
const farthest = 100

// Advance implements api.Clock.
func (d *Demo) Advance(ctx context.Context, by calendar.Span) (time.Time, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	target, err := by.AddTo(d.Now(), time.UTC)
	if err != nil || by.N < 0 || target.After(clock.System{}.Now().AddDate(farthest, 0, 0)) {
		return time.Time{}, store.Mark(errors.New("the clock goes only forward, and by at most a century"), store.ErrRejected)
	}
	// A worker that was sending an email would find its lease over, and that email would go twice.
	d.stop()
	defer d.work(context.WithoutCancel(ctx))
	return d.advanceTo(ctx, target)
}

// advanceTo must not be called while the workers run.
func (d *Demo) advanceTo(ctx context.Context, target time.Time) (time.Time, error) {
	for {
		if err := errors.Join(d.Engine.Drain(ctx), ctx.Err()); err != nil {
			return time.Time{}, err
		}
		if now := d.Now(); !now.Before(target) {
			return now, nil
		}
		next, due, err := d.Engine.NextDue(ctx)
		if err != nil {
			return time.Time{}, err
		}
		if !due || next.After(target) {
			next = target
		}
		d.clock.Advance(max(next.Sub(d.Now()), 0))
	}
}

func (d *Demo) work(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	workers.Go(func() { d.Engine.Run(ctx) })
	d.stop = func() {
		cancel()
		workers.Wait()
	}
}

// watched is a mail server whose answers someone is told of.
type watched struct {
	server outbox.Sender
	tell   func(mail.Message, error)
	// Until it is open, email counts as sent and goes nowhere, since it belongs to the past.
	open bool
}

func (w *watched) Send(ctx context.Context, messages []mail.Message) []error {
	if !w.open {
		return make([]error, len(messages))
	}
	results := w.server.Send(ctx, messages)
	for i, m := range messages {
		w.tell(m, results[i])
	}
	return results
}
