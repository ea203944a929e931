package engine

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/outbox"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/platform/outbound"
	"github.com/morrow-engine/morrow/internal/store"
)

// takeTurn works on a task once, and reports that in a span, the metrics and the log.
func (e *Engine) takeTurn(ctx context.Context, t *task) (result turn) {
	if !t.kind.routine && !t.kind.ownSpans {
		var end func(error)
		ctx, end = e.beginSpan(ctx, t)
		defer func() { end(result.err) }()
	}
	defer func() {
		if p := recover(); p != nil {
			result = turn{err: fmt.Errorf("panic: %v\n%s", p, debug.Stack())}
		}
		result.task = t
	}()
	return t.kind.run(e, ctx, t)
}

// beginSpan starts a span. It is given no error's text, since that can quote a record.
func (e *Engine) beginSpan(ctx context.Context, t *task) (_ context.Context, end func(error)) {
	name := t.kind.name
	elapsed := clock.Stopwatch()
	ctx, span := otel.Tracer("github.com/morrow-engine/morrow").Start(ctx, "morrow."+name, trace.WithNewRoot())
	return ctx, func(err error) {
		failed := err != nil && !errors.Is(err, store.ErrBusy) && !isMissingAction(err)
		span.SetAttributes(attribute.String("morrow.env", t.Env))
		if failed {
			span.SetStatus(codes.Error, "")
		}
		span.End()
		e.options.Observe(name, elapsed(), failed)
		e.options.Log.LogAttrs(ctx, slog.LevelDebug, "a chore ended",
			slog.String("env", t.Env), slog.String("chore", name), slog.Bool("failed", failed), slog.Float64("seconds", elapsed().Seconds()))
	}
}

// describe says on a turn's span what it was about, and how many things it dealt with.
func describe(ctx context.Context, lane *catalog.Lane, object string, count int) {
	span := trace.SpanFromContext(ctx)
	if !span.IsRecording() {
		return
	}
	span.SetAttributes(attribute.Int("morrow.count", count))
	if lane != nil {
		span.SetAttributes(attribute.String("morrow.flow", lane.Flow), attribute.String("morrow.path", lane.Path), attribute.Int("morrow.version", lane.Version))
	} else if object != "" {
		span.SetAttributes(attribute.String("morrow.object", object))
	}
}

// An observedCaller reports each call to a host.
type observedCaller struct {
	outbox.Caller
	engine *Engine
	task   *task
}

func (c observedCaller) Do(ctx context.Context, r outbound.Request, secret string, now time.Time) (outbound.Response, error) {
	ctx, end := c.engine.beginSpan(ctx, c.task)
	response, err := c.Caller.Do(ctx, r, secret, now)
	// The task's name is the host, unless that holds a secret.
	trace.SpanFromContext(ctx).SetAttributes(attribute.String("server.address", c.task.Name), attribute.Int("http.response.status_code", response.Status))
	end(err)
	return response, err
}
