package store_test

import (
	"testing"

	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestSwitchingSending(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		s := rig.New(t, url, "kind: settings").Catalog.Store
		for i, step := range []struct {
			change func(*store.Tx)
			want   store.Sending
		}{
			{func(*store.Tx) {}, store.SendingOn},
			{(*store.Tx).HoldSending, store.SendingOff},
			{(*store.Tx).StartSending, store.SendingOn},
			{(*store.Tx).StartRecording, store.SendingRecord},
			{(*store.Tx).HoldSending, store.SendingRecord},
			{(*store.Tx).StartSending, store.SendingOn},
		} {
			err := s.Transact(t.Context(), store.Deploy, store.Production, func(tx *store.Tx) error {
				step.change(tx)
				return nil
			})
			if err != nil {
				t.Fatal(err)
			}
			if got := sendingOf(t, s, store.Production); got != step.want {
				t.Errorf("after step %d sending is %s, want %s", i, got, step.want)
			}
		}
	})
}

func sendingOf(t *testing.T, s *store.Store, env string) (sending store.Sending) {
	t.Helper()
	err := s.Transact(t.Context(), store.Read, env, func(tx *store.Tx) (err error) {
		sending, err = tx.Sending()
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return sending
}
