package events

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/platform/webhook"
	"github.com/morrow-engine/morrow/internal/store"
)

// ErrUnverified marks a delivery whose signature is missing, wrong or stale.
var ErrUnverified = errors.New("the delivery is not verified")

// errNoHook does not reveal which events or environments exist, since the caller is not
// authenticated.
var errNoHook = store.Mark(errors.New("there is no such webhook"), store.ErrNotFound)

// readHook calls fn in a transaction that only reads, unless there is no such webhook.
func readHook(ctx context.Context, c *catalog.Catalog, env, name string, fn func(*store.Tx, *catalog.Deployed) error) error {
	err := c.Transact(ctx, store.Read, env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		if definition := deployed.Events[name]; definition == nil || definition.Webhook == nil {
			return errNoHook
		}
		return fn(tx, deployed)
	})
	if errors.Is(err, store.ErrNotFound) {
		return errNoHook
	}
	return err
}

// CheckHook returns an error unless there is such a webhook, so that a large body need not be read to find that out.
func CheckHook(ctx context.Context, c *catalog.Catalog, env, name string) error {
	return readHook(ctx, c, env, name, func(*store.Tx, *catalog.Deployed) error { return nil })
}

// Receive verifies a delivery to an event's webhook, and publishes the event
// unless the webhook's condition leaves it out. Until it is verified, it takes
// no lock and writes nothing.
func Receive(ctx context.Context, c *catalog.Catalog, env, name string, header http.Header, body []byte) (Published, error) {
	var wanted []Event
	err := readHook(ctx, c, env, name, func(tx *store.Tx, deployed *catalog.Deployed) error {
		hook := deployed.Events[name].Webhook
		secret, err := deployed.OpenSecret(hook.Secret)
		if err != nil {
			return fmt.Errorf("the webhook of %s: %w", name, err)
		}
		delivery, err := webhook.Verify(hook.Verify, secret, hook.Header, header, body, tx.Now)
		switch {
		case errors.Is(err, webhook.ErrMissing), errors.Is(err, webhook.ErrWrong), errors.Is(err, webhook.ErrStale):
			return store.Mark(err, ErrUnverified)
		case err != nil:
			// The secret is at fault, which is for the operator to hear and not the sender.
			return fmt.Errorf("the webhook of %s: %w", name, err)
		}
		parsed, err := value.ParseForeignJSON(payload(header, body))
		if err != nil {
			return store.Rejectedf("the body: %w", err)
		}
		headers := make(map[string]string, len(header))
		for key := range header {
			headers[strings.ToLower(key)] = header.Get(key)
		}
		id, data, want, err := hook.Extract(parsed, headers, tx.Now)
		if err != nil {
			return store.Mark(err, store.ErrRejected)
		}
		if want {
			wanted = []Event{{Name: name, ID: cmp.Or(id, delivery), Data: data}}
		}
		return nil
	})
	if err != nil || wanted == nil {
		return Published{}, err
	}
	return Publish(ctx, c, env, "", wanted)
}

// payload returns a delivery's JSON, which GitHub by default sends as the one field of a form.
func payload(header http.Header, body []byte) string {
	whole := string(body)
	if encoded, ok := strings.CutPrefix(whole, "payload="); ok && strings.HasPrefix(header.Get("Content-Type"), "application/x-www-form-urlencoded") {
		if text, err := url.QueryUnescape(encoded); err == nil {
			return text
		}
	}
	return whole
}
