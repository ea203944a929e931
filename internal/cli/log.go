package cli

import (
	"cmp"
	"context"
	"log/slog"
	"os"

	"github.com/spf13/cobra"
)

// logging is how a command that keeps running writes its log.
type logging struct {
	format, level string
	// logger is nil until observe has read the flags.
	logger *slog.Logger
	// messages is set if the command's own messages must be JSON too.
	messages *slog.Logger
}

func (a *app) addLogFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.logging.format, "log-format", "", "text or json (or MORROW_LOG_FORMAT; default text)")
	cmd.Flags().StringVar(&a.logging.level, "log-level", "", "debug, info, warn or error (or MORROW_LOG_LEVEL; default info)")
}

// observe sets up the log and the traces. stop sends the spans that are left.
func (a *app) observe(ctx context.Context) (stop func(), err error) {
	l := &a.logging
	var level slog.Level
	name := cmp.Or(l.level, os.Getenv("MORROW_LOG_LEVEL"), "info")
	if level.UnmarshalText([]byte(name)) != nil {
		return nil, usageErrorf("--log-level is debug, info, warn or error, not %q", name)
	}
	switch format := cmp.Or(l.format, os.Getenv("MORROW_LOG_FORMAT"), "text"); format {
	case "text":
		l.logger = slog.New(slog.NewTextHandler(a.stderr, &slog.HandlerOptions{Level: level}))
	case jsonFormat:
		l.logger = slog.New(slog.NewJSONHandler(a.stderr, &slog.HandlerOptions{Level: level}))
		l.messages = slog.New(slog.NewJSONHandler(a.stderr, nil))
	default:
		return nil, usageErrorf("--log-format is text or json, not %q", format)
	}
	return exportSpans(ctx, l.logger), nil
}

func (a *app) log() *slog.Logger {
	return cmp.Or(a.logging.logger, slog.New(slog.NewTextHandler(a.stderr, nil)))
}
