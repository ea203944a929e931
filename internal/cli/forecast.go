package cli

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/report/forecast"
)

func (a *app) forecast() *cobra.Command {
	var r forecast.Request
	cmd := &cobra.Command{
		Use:   "forecast",
		Short: "Chart each flow's runs over the coming days",
		Long: `Chart what would run if no record changed: timers with their repeats, retries, waits
that end at a time, and the records that schedules will take. It marks where a quota,
a rate or a calendar would put work off.`,
		Example: examplesOf(
			"morrow forecast --days 30",
			"morrow forecast --by hour --days 2 --flow renewal --zone Europe/Berlin",
			"morrow forecast --format csv"),
		Args: argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, _ []string) error {
			f, err := client.Call[forecast.Forecast](ctx, c, client.Request{
				Method: http.MethodGet,
				Path:   []string{"forecast"},
				Query: map[string]string{
					"days": strconv.Itoa(r.Days), "by": r.By, "zone": r.Zone, "flow": r.Flow,
				},
			})
			if err != nil {
				return err
			}
			err = report(a, drawForecast(f), f.Rows, "start", "flow", "runs", "timers", "retries", "resumes", "scheduled", "put_off", "skipped", "limits")
			if f.CutShort {
				a.say("The forecast ends early, at %s: very short repeats or rates would take too long to follow.", f.Until.Format(hourLayout))
			}
			return err
		}),
	}
	cmd.Flags().IntVar(&r.Days, "days", 7, "how many days, with today the first")
	cmd.Flags().StringVar(&r.By, "by", forecast.Day, "the length of a period: day or hour")
	cmd.Flags().StringVar(&r.Zone, "zone", "", "the zone of the days and hours (default that of the settings)")
	cmd.Flags().StringVar(&r.Flow, "flow", "", "only this flow")
	return cmd
}

const barWidth = 30

// drawForecast gives each flow a bar for each period in which it has anything. All have one scale.
func drawForecast(f forecast.Forecast) string {
	var b strings.Builder
	span := fmt.Sprintf("from %s to %s (%s)", f.From.Format(hourLayout), f.Until.Format(hourLayout), f.Zone)
	if len(f.Flows) == 0 {
		return "nothing is due " + span + "\n"
	}
	fmt.Fprintf(&b, "Runs %s\n", span)
	layout := layoutOf(f.By)
	most := 1
	rowsOf := map[string][]forecast.FlowPeriod{}
	for _, row := range f.Rows {
		most = max(most, row.Runs)
		rowsOf[row.Flow] = append(rowsOf[row.Flow], row)
	}
	for _, total := range f.Flows {
		fmt.Fprintf(&b, "\n%s: %s\n", total.Flow, describeTotal(total))
		for _, row := range rowsOf[total.Flow] {
			bar := strings.Repeat("█", (row.Runs*barWidth+most-1)/most)
			fmt.Fprintf(&b, "  %s  %-*s  %*d%s\n", row.Start.Format(layout), barWidth, bar, len(strconv.Itoa(most)), row.Runs, describeLimits(row.Figures))
		}
	}
	return b.String()
}

func describeTotal(t forecast.FlowTotal) string {
	text := count(t.Runs, "run")
	if t.Estimated {
		text = "about " + text
	}
	if parts := nonZero([]int{t.Timers, t.Retries, t.Resumes, t.Scheduled}, "by timer", "retried", "resumed", "scheduled"); len(parts) > 1 {
		text += " (" + strings.Join(parts, ", ") + ")"
	}
	if t.Held > 0 {
		text += fmt.Sprintf("; %d held while it is paused or suspended", t.Held)
	}
	return text
}

func describeLimits(f forecast.Figures) string {
	if len(f.Limits) == 0 {
		return ""
	}
	return "  ! " + strings.Join(nonZero([]int{f.PutOff, f.Skipped}, "put off", "skipped"), ", ") + " by " + strings.Join(f.Limits, ", ")
}
