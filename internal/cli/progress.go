package cli

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
)

const progressEvery = 2 * time.Second

// callWithProgress makes a call that may walk many records, and says meanwhile how far it has come.
func callWithProgress[T any](ctx context.Context, a *app, c *client.Client, r client.Request) (T, error) {
	var watcher sync.WaitGroup
	defer watcher.Wait()
	watching, stop := context.WithCancel(ctx)
	defer stop()
	ticker := time.NewTicker(progressEvery)
	defer ticker.Stop()
	watcher.Go(func() {
		for {
			select {
			case <-watching.Done():
				return
			case <-ticker.C:
				a.sayProgress(watching, c)
			}
		}
	})
	return client.Call[T](ctx, c, r)
}

// sayProgress prints how far each path has come. It ignores errors, which the main call reports.
func (a *app) sayProgress(ctx context.Context, c *client.Client) {
	paths, _ := client.Call[[]deploy.Progress](ctx, c, client.Request{Method: http.MethodGet, Path: []string{"progress"}})
	for _, path := range paths {
		if path.Checked > 0 {
			a.say("%s so far, of %d checked", describePath(path.PathWork), path.Checked)
		}
	}
}
