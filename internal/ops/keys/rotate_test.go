package keys_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/ops/keys"
	"github.com/morrow-engine/morrow/internal/ops/runs"
	"github.com/morrow-engine/morrow/internal/platform/outbound"
	"github.com/morrow-engine/morrow/internal/platform/vault"
	"github.com/morrow-engine/morrow/internal/report/doctor"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const oldKey, newKey = "00000000000000000000000000000000000000000000000000000000000000aa", "00000000000000000000000000000000000000000000000000000000000000bb"

// A site is a database whose flow calls a bank on loopback with a secret, and retries once.
type site struct {
	*rig.Rig
	t    *testing.T
	file string
	// answer gives the status for each call that has the right secret and signature.
	answer atomic.Pointer[func() int]
}

func onBoth(t *testing.T, test func(*site)) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		s := &site{t: t, file: filepath.Join(t.TempDir(), "key")}
		first, _ := vault.FromKey(oldKey)
		signing, _ := first.Signing(store.Production)
		verifier, _ := standardwebhooks.NewWebhook(signing)
		bank := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if err := verifier.VerifyIgnoringTimestamp([]byte("pay"), r.Header); err != nil || r.Header.Get("Key") != "hunter2" {
				t.Errorf("the bank got %v: %v", r.Header, err)
			}
			w.WriteHeader((*s.answer.Load())())
		}))
		t.Cleanup(bank.Close)
		s.Rig = rig.New(t, server, `{kind: flow, name: pay, steps: [{http: {url: "`+bank.URL+`", body: pay, headers: {Key: '${secret("key")}'}}, retry: [1 hour]}]}`)
		s.Must(os.WriteFile(s.file, []byte(oldKey), 0o600))
		s.restart(vault.FromFile(s.file))
		s.Must(s.Catalog.SetSecret(t.Context(), store.Production, "key", "hunter2"))
		s.Must(s.Catalog.SetSecret(t.Context(), "sandbox", "key", "hunter3"))
		test(s)
	})
}

func (s *site) given(text string) *vault.Vault {
	v, err := vault.FromKey(text)
	s.Must(err)
	return v
}

func (s *site) process(v *vault.Vault) *catalog.Catalog { return catalog.New(s.Node().Store, v) }

// restart replaces the running node with one that has other keys.
func (s *site) restart(v *vault.Vault) {
	loopback, err := outbound.ParseAllowed([]string{"127.0.0.1"})
	s.Must(err)
	s.Catalog = s.process(v)
	s.Engine = engine.New(s.Catalog, engine.Options{HTTP: outbound.NewClient(loopback)})
}

// rotate runs the command in a process of its own, and has the running node answer it.
func (s *site) rotate(v *vault.Vault) error {
	return keys.Rotate(s.t.Context(), s.process(v), keys.Options{Wait: func(ctx context.Context) error { return keys.Answer(ctx, s.Catalog) }})
}

func (s *site) answerWith(answer func() int) { s.answer.Store(&answer) }

func (s *site) start(n int) {
	for range n {
		_, _, err := runs.Start(s.t.Context(), s.Catalog, runs.Request{Env: store.Production, Flow: "pay"})
		s.Must(err)
	}
}

// queue starts runs, and leaves their calls in the queue.
func (s *site) queue(n int) {
	setSending := func(set func(*store.Tx)) {
		s.Must(s.Catalog.Store.Transact(s.t.Context(), store.Deploy, store.Production, func(tx *store.Tx) error {
			set(tx)
			return nil
		}))
	}
	setSending((*store.Tx).HoldSending)
	s.start(n)
	s.Drain()
	setSending((*store.Tx).StartSending)
}

// leaveCallsEverywhere makes a failed run, one that awaits a retry, and one whose call is queued.
func (s *site) leaveCallsEverywhere() {
	s.answerWith(func() int { return http.StatusBadGateway })
	s.start(1)
	s.Drain()
	s.Elapse(2 * time.Hour)
	s.start(1)
	s.Drain()
	s.queue(1)
	s.Expect("morrow.runs", "status", "failed", "retrying", "waiting")
	s.Expect("morrow.calls", "flow", "pay")
}

// finishWithOnly checks that a node with one key can complete every run.
func (s *site) finishWithOnly(key string) {
	s.t.Helper()
	s.restart(s.given(key))
	s.answerWith(func() int { return http.StatusOK })
	_, err := runs.Retry(s.t.Context(), s.Catalog, store.Production, `row.status == "failed"`, runs.RetryOptions{})
	s.Must(err)
	s.Elapse(2 * time.Hour)
	if left := s.Rows("morrow.runs", `row.status != "completed"`, "status error"); left != nil {
		s.t.Errorf("these runs are left: %q", left)
	}
}

// expectFindings takes a part of the doctor's finding for each key.
func (s *site) expectFindings(v *vault.Vault, want ...string) {
	s.t.Helper()
	findings, err := doctor.Keys(s.t.Context(), s.process(v))
	s.Must(err)
	if !slices.EqualFunc(findings, want, func(f doctor.Finding, part string) bool {
		return strings.Contains(fmt.Sprint(f.Status, " ", f.Subject, " ", f.Detail), part)
	}) {
		s.t.Errorf("found %v, want %q", findings, want)
	}
}

func (s *site) keysInFile() []string {
	text, err := os.ReadFile(s.file)
	s.Must(err)
	return strings.Fields(string(text))
}

func TestRotationReachesEverySecretAndCall(t *testing.T) {
	onBoth(t, func(s *site) {
		s.leaveCallsEverywhere()
		s.expectFindings(vault.FromFile(s.file), "the present key; secrets: 2, calls: 3")
		s.Must(s.rotate(vault.FromFile(s.file)))
		// Each environment's signing secret is now stored too.
		s.expectFindings(vault.FromFile(s.file), "it can go", "the present key; secrets: 4, calls: 3")
		s.queue(1)
		s.Must(s.rotate(vault.FromFile(s.file)))
		s.expectFindings(vault.FromFile(s.file), "it can go", "it can go", "the present key; secrets: 4, calls: 4")
		newest := s.keysInFile()[2]
		ids, err := s.given(newest).Keys()
		s.Must(err)
		s.expectFindings(s.given(oldKey), "secrets: 0", "problem "+ids[0]+" this key is missing from MORROW_KEY")
		s.finishWithOnly(newest)
	})
}

func TestRotationWaitsUntilEveryNodeHasTheKey(t *testing.T) {
	onBoth(t, func(s *site) {
		both := s.given(oldKey + "," + newKey)
		refused := func(v *vault.Vault, why string) {
			s.t.Helper()
			if err := s.rotate(v); err == nil || !strings.Contains(err.Error(), why) {
				s.t.Errorf("got %v, want %q", err, why)
			}
		}
		refused(s.given(oldKey), "only one key")
		refused(s.given(newKey), "which is not in MORROW_KEY")
		refused(both, "lacks the new key")
		s.restart(both)
		s.leaveCallsEverywhere()
		s.expectFindings(both, "the present key; secrets: 2, calls: 3", "does not seal yet")
		s.Must(s.rotate(both))
		s.Must(s.rotate(both))
		s.Expect("morrow.audit", "action", "published", "deployed", "changed hosts", "rotated key")
		s.finishWithOnly(newKey)
	})
}

// A stopper is a guard that fails every transaction from some point on, as if the process had died there.
type stopper struct{ left int }

var errStopped = errors.New("stopped")

func (s *stopper) User() string { return "" }

func (s *stopper) Admit(*store.Tx) error {
	s.left--
	if s.left < 0 {
		return errStopped
	}
	return nil
}

func TestRotationCanBeStoppedAnywhereAndRunAgain(t *testing.T) {
	onBoth(t, func(s *site) {
		s.leaveCallsEverywhere()
		c := s.process(vault.FromFile(s.file))
		sawItHalfDone := false
		for steps := 0; ; steps++ {
			err := keys.Rotate(store.WithGuard(s.t.Context(), &stopper{left: steps}), c, keys.Options{Wait: context.Context.Err})
			if !errors.Is(err, errStopped) {
				s.t.Fatalf("after %d steps: %v", steps, err)
			}
			all, err := keys.Inspect(s.t.Context(), c)
			s.Must(err)
			if all[0].Role == keys.Old && !all[0].InUse() {
				break
			}
			if all[0].Role == keys.Old {
				sawItHalfDone = true
				s.expectFindings(c.Vault, "still needed for secrets: 0, calls: 3", "the present key")
			}
		}
		if inFile := s.keysInFile(); len(inFile) != 2 || !sawItHalfDone {
			s.t.Fatalf("there are %d keys; it stopped between the secrets and the calls: %t", len(inFile), sawItHalfDone)
		}
		s.finishWithOnly(s.keysInFile()[1])
	})
}

func TestACallThatFailsAfterARotationIsKeptUnderTheNewKey(t *testing.T) {
	onBoth(t, func(s *site) {
		rotate := sync.OnceValue(func() error { return s.rotate(vault.FromFile(s.file)) })
		s.answerWith(func() int {
			if err := rotate(); err != nil {
				s.t.Error(err)
			}
			return http.StatusBadGateway
		})
		s.start(20)
		s.Drain()
		s.expectFindings(vault.FromFile(s.file), "it can go", "calls: 20")
		s.finishWithOnly(s.keysInFile()[1])
	})
}

func TestNoCallFailsWhileKeysAreRotated(t *testing.T) {
	const rounds, each = 3, 16
	onBoth(t, func(s *site) {
		var calls atomic.Int64
		s.answerWith(func() int {
			calls.Add(1)
			return http.StatusOK
		})
		for range rounds {
			s.queue(each / 2)
			s.start(each / 2)
			rotated := make(chan error)
			go func() { rotated <- s.rotate(vault.FromFile(s.file)) }()
			s.Drain()
			s.Must(<-rotated)
			s.Drain()
		}
		if done := s.Rows("morrow.runs", `row.status == "completed" and row.attempts == 1`, "id"); len(done) != rounds*each || calls.Load() != rounds*each {
			s.t.Errorf("%d runs completed at once, with %d calls", len(done), calls.Load())
		}
	})
}

func TestCallsWhoseKeyIsLostDoNotStopARotation(t *testing.T) {
	onBoth(t, func(s *site) {
		s.leaveCallsEverywhere()
		s.Must(os.WriteFile(s.file, []byte(newKey), 0o600))
		s.restart(vault.FromFile(s.file))
		s.Must(s.Catalog.SetSecret(s.t.Context(), store.Production, "key", "hunter2"))
		s.Must(s.Catalog.SetSecret(s.t.Context(), "sandbox", "key", ""))
		s.Must(s.rotate(vault.FromFile(s.file)))
		s.expectFindings(vault.FromFile(s.file), "it can go", "secrets: 3, calls: 0", "is needed for secrets: 0, calls: 3")
	})
}
