package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/timetable"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/schedules"
	"github.com/morrow-engine/morrow/internal/platform/clock"
)

const timeHelp = `A time is RFC 3339, or a date with an optional time of day in the schedule's zone.`

// nextFlags say which times are wanted, and with cron of which timetable.
type nextFlags struct {
	cron, dialect, zone, after string
	n                          uint
}

func (a *app) next() *cobra.Command {
	var f nextFlags
	cmd := &cobra.Command{
		Use:   "next [SCHEDULE]",
		Short: "Print when a schedule, or a cron expression, fires next",
		Long:  "Print the coming times of a deployed schedule, or of --cron, which needs no database.\n" + timeHelp,
		Example: examplesOf("morrow next weekly_review", `morrow next --cron "10 8 * * MON" --zone Europe/London -n 3`,
			`morrow next --cron "0 0 9 ? * 2#1" --dialect quartz --after 2027-03-01`),
		Args: cobra.MatchAll(argsFromUse, func(_ *cobra.Command, args []string) error { return f.check(args) }),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return a.nextOfCron(f)
			}
			return a.withClient(cmd.Context(), func(c *client.Client) error { return a.nextOfSchedule(cmd.Context(), c, args[0], f) })
		},
	}
	cmd.Flags().StringVar(&f.cron, "cron", "", "a cron expression, in place of a schedule")
	cmd.Flags().StringVar(&f.dialect, "dialect", "", "how to read --cron: unix, quartz or aws")
	cmd.Flags().StringVar(&f.zone, "zone", "", "the zone of --cron (default UTC)")
	cmd.Flags().StringVar(&f.after, "after", "", "print the times after this one (default now)")
	cmd.Flags().UintVarP(&f.n, "number", "n", 5, "how many times to print")
	return cmd
}

func (f *nextFlags) check(args []string) error {
	switch {
	case (len(args) == 0) == (f.cron == ""):
		return errors.New("give either a schedule or --cron")
	case len(args) > 0 && f.zone+f.dialect != "":
		return errors.New("--zone and --dialect go with --cron; a schedule has its own")
	case f.n < 1 || f.n > schedules.MostTimes:
		return fmt.Errorf("-n is from 1 to %d", schedules.MostTimes)
	default:
		return nil
	}
}

func (a *app) nextOfCron(f nextFlags) error {
	zone, err := calendar.LoadZone(cmp.Or(f.zone, "UTC"))
	if err != nil {
		return fmt.Errorf("--zone: %w", err)
	}
	after, err := parseTime(f.after, zone)
	if err != nil {
		return err
	}
	outlook, err := schedules.Preview(timetable.Spec{
		Cron:    f.cron,
		Dialect: f.dialect,
		Zone:    zone,
	}, cmp.Or(after, clock.System{}.Now()), int(f.n))
	if err != nil {
		return err
	}
	return a.printOutlook(outlook)
}

func (a *app) nextOfSchedule(ctx context.Context, c *client.Client, name string, f nextFlags) error {
	query := map[string]string{"limit": optional(f.n)}
	if f.after != "" {
		after, err := scheduleTime(ctx, c, name, f.after)
		if err != nil {
			return err
		}
		query["after"] = after.Format(time.RFC3339Nano)
	}
	outlook, err := outlookOf(ctx, c, name, query)
	if err != nil {
		return err
	}
	err = a.printOutlook(outlook)
	if outlook.State != "active" && len(outlook.Times) > 0 {
		a.say("It is %s, so it does not fire at these times.", outlook.State)
	}
	return err
}

func outlookOf(ctx context.Context, c *client.Client, name string, query map[string]string) (schedules.Outlook, error) {
	return client.Call[schedules.Outlook](ctx, c, client.Request{
		Method: http.MethodGet,
		Path:   []string{"schedules", name, "next"},
		Query:  query,
	})
}

func (a *app) printOutlook(outlook schedules.Outlook) error {
	a.say("%s", outlook.Timetable)
	if len(outlook.Times) == 0 {
		a.say("It has no time after that.")
	}
	var lines strings.Builder
	for _, t := range outlook.Times {
		fmt.Fprintf(&lines, "%s %s", t.Due.Format(time.RFC3339), t.Due.Weekday())
		switch {
		case t.Cancelled:
			lines.WriteString(" (cancelled)")
		case !t.At.Equal(t.Due):
			fmt.Fprintf(&lines, " (with jitter, %s)", t.At.Format(time.RFC3339))
		}
		lines.WriteByte('\n')
	}
	return report(a, lines.String(), outlook.Times, "due", "at", "cancelled")
}

// scheduleTime is parseTime in the zone of a deployed schedule.
func scheduleTime(ctx context.Context, c *client.Client, name, text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	outlook, err := outlookOf(ctx, c, name, nil)
	if err != nil {
		return time.Time{}, err
	}
	zone, err := calendar.LoadZone(outlook.Zone)
	if err != nil {
		return time.Time{}, err
	}
	return parseTime(text, zone)
}

// parseTime returns the zero time for "".
func parseTime(text string, zone *time.Location) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	v, err := value.Parse(text, value.TypeOf(value.Datetime), zone)
	if err != nil {
		return time.Time{}, usageError{err}
	}
	return v.Datetime(), nil
}
