package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilSignal returns a context that the first signal cancels. A second signal ends the process, which
// loses nothing, since the database rolls back what was not committed. Commands that do not call this
// rely on that rollback alone.
func (a *app) untilSignal(parent context.Context) (ctx context.Context, release func()) {
	ctx, cancel := context.WithCancel(parent)
	signals := make(chan os.Signal, 2)
	released := make(chan struct{})
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		for second := false; ; second = true {
			select {
			case <-released:
				return
			case <-signals:
			}
			if second {
				os.Exit(1)
			}
			a.say("Stopping when the work in hand is done. A second signal stops at once.")
			cancel()
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		close(released)
		cancel()
	}
}
