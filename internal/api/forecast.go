package api

import (
	"context"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/report/forecast"
)

type forecastInput struct {
	EnvPath
	Days int    `query:"days" default:"7" doc:"How many days, with today the first. At most 366, or 31 by hour."`
	By   string `query:"by" default:"day" enum:"day,hour" doc:"The length of a period."`
	Zone string `query:"zone" doc:"The zone of the days and hours. By default that of the settings."`
	Flow string `query:"flow" doc:"Only this flow."`
}

func (s *Server) addForecast() {
	handle(s, route{
		id:      "getForecast",
		pattern: "GET /forecast",
		needs:   access.RunsView,
		tag:     "runs",
		summary: "Forecast each flow's runs",
		details: "It counts what would run if no record changed: timers with their repeats, retries, waits and the schedules' present matches.",
	}, func(ctx context.Context, in *forecastInput) (*body[*forecast.Forecast], error) {
		return respond(forecast.Make(ctx, s.catalog, forecast.Request{Env: in.Env, Days: in.Days, By: in.By, Zone: in.Zone, Flow: in.Flow}))
	})
}
