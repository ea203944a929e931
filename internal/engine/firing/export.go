package firing

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/platform/mail"
	"github.com/morrow-engine/morrow/internal/store"
)

const (
	// An export reads one snapshot, and stores it a part to a transaction.
	partSize    = 1 << 20
	exportLease = 20 * time.Second
)

// RecipientsLeftOut is the reason of an export that completed, but was not announced to everyone.
const RecipientsLeftOut = "recipients_left_out"

// errOvertaken ends an export that was stopped, or taken over.
var errOvertaken = errors.New("the export is no longer ours")

type export struct {
	ctx              context.Context // An export lasts for one call to Export.
	catalog          *catalog.Catalog
	env, id, attempt string
	unstored         []byte
	parts            int
}

// Export writes the file of a firing whose lease has come due, and emails a link to it.
func Export(ctx context.Context, c *catalog.Catalog, env, id string) error {
	x := &export{ctx: ctx, catalog: c, env: env, id: id, attempt: value.NewID()}
	if err := x.run(); !errors.Is(err, errOvertaken) && ctx.Err() == nil {
		return err
	}
	return nil
}

func (x *export) run() error {
	var name, source string
	err := x.withFiring(func(d *Desk, f *store.Firing) error {
		if f.Lease.After(d.tx.Now) {
			return errOvertaken
		}
		d.tx.DropExport(f.ID)
		name, f.Plan.Attempt, f.Lease = f.Plan.Export, x.attempt, d.tx.Now.Add(exportLease)
		return nil
	})
	if err != nil {
		return err
	}
	var rows int64
	defer x.keepLease()()
	err = x.catalog.Transact(x.ctx, store.Read, x.env, func(tx *store.Tx, deployed *catalog.Deployed) (err error) {
		if deployed.Queries[name] == nil {
			return store.Mark(fmt.Errorf("the query %s is not deployed", name), query.ErrBad)
		}
		source = deployed.Queries[name].Object.Name
		rows, err = query.WriteCSV(tx, deployed, deployed.Queries[name], x)
		return err
	})
	if err != nil && !errors.Is(err, query.ErrBad) && !errors.Is(err, store.ErrRejected) {
		return err
	}
	return x.whileOurs(func(d *Desk, f *store.Firing) error {
		if err != nil {
			d.tx.DropExport(f.ID)
			d.end(f, store.Errored, Invalid, fmt.Sprintf("%v; mend the query and apply it again", err))
		} else {
			x.store(d, len(x.unstored))
			f.Rows, f.Plan.Source = rows, source
			if err := d.announce(f); err != nil {
				return err
			}
		}
		return d.promoteAfter([]*store.Firing{f})
	})
}

// Write stores whole lines, so that no part ends inside a character.
func (x *export) Write(p []byte) (int, error) {
	x.unstored = append(x.unstored, p...)
	if len(x.unstored) < partSize {
		return len(p), nil
	}
	return len(p), x.whileOurs(func(d *Desk, _ *store.Firing) error {
		x.store(d, bytes.LastIndexByte(x.unstored, '\n')+1)
		return nil
	})
}

// keepLease renews the lease until the function that it returns is called, since
// a query can be long without giving a row. If that fails, storing finds out.
func (x *export) keepLease() (stop func()) {
	done := make(chan struct{})
	go func() {
		for ticks := time.Tick(exportLease / 4); ; {
			select {
			case <-done:
				return
			case <-ticks:
				_ = x.whileOurs(func(d *Desk, f *store.Firing) error {
					f.Lease = d.tx.Now.Add(exportLease)
					return nil
				})
			}
		}
	}()
	return func() { done <- struct{}{} }
}

func (x *export) store(d *Desk, n int) {
	d.tx.AddExportPart(x.id, x.attempt, x.parts, string(x.unstored[:n]))
	x.parts, x.unstored = x.parts+1, append(x.unstored[:0], x.unstored[n:]...)
}

func (x *export) whileOurs(fn func(*Desk, *store.Firing) error) error {
	return x.withFiring(func(d *Desk, f *store.Firing) error {
		if f.Plan.Attempt != x.attempt {
			return errOvertaken
		}
		return fn(d, f)
	})
}

func (x *export) withFiring(fn func(*Desk, *store.Firing) error) error {
	return x.catalog.Transact(x.ctx, store.Background, x.env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		d := Open(tx, deployed)
		found, err := d.adopt(tx.Firings([]string{x.id}))
		if err != nil {
			return err
		}
		if len(found) == 0 || found[0].Status != store.Running {
			return errOvertaken
		}
		if err := fn(d, found[0]); err != nil {
			return err
		}
		return d.Close()
	})
}

// announce completes an export, and emails those of its recipients who may still have it.
func (d *Desk) announce(f *store.Firing) error {
	s := d.deployed.Schedules[f.Schedule]
	to, refusals, err := access.Recipients(d.tx, d.deployed.Queries[f.Plan.Export], f.Plan.Recipients, s != nil && len(s.Recipients) == 0)
	if err != nil {
		return err
	}
	if len(refusals) > 0 {
		d.end(f, store.Completed, RecipientsLeftOut, strings.Join(refusals, "; "))
	} else {
		d.end(f, store.Completed, "", "")
	}
	if len(to) > 0 {
		d.tx.AddEmails([]*store.Email{{Message: announcement(d.deployed, f, to)}}, d.deployed.Captures)
	}
	return nil
}

func announcement(deployed *catalog.Deployed, f *store.Firing, to []string) mail.Message {
	link := fmt.Sprintf("%s/api/v1/%s/firings/%s/export", strings.TrimSuffix(deployed.Settings.URL, "/"), deployed.Env, f.ID)
	return mail.Message{
		To:      to,
		Subject: fmt.Sprintf("Morrow: the export of %s is ready", f.Plan.Export),
		Body: fmt.Sprintf("The schedule %s has exported %s for %s. Rows: %d.\n\nThe file needs a login:\n%s\n\nOr run: morrow firings download %s --env %s\n",
			f.Schedule, f.Plan.Export, f.Due.In(deployed.Settings.Zone).Format(time.RFC3339), f.Rows, link, f.ID, deployed.Env),
	}
}
