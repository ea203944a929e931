package api

import (
	"context"

	"github.com/morrow-engine/morrow/internal/data/access"
)

// A Limit is one key of the settings' limits, as it is in force.
type Limit struct {
	Name  string `json:"name" example:"rows_read"`
	Limit *int   `json:"limit" doc:"Null for none."`
	Of    string `json:"of" example:"rows a batch" doc:"What it counts."`
}

func (s *Server) addLimits() {
	handle(s, route{
		id:      "listLimits",
		pattern: "GET /limits",
		needs:   access.FlowsView | access.RunsView,
		tag:     "environments",
		summary: "List the limits and quotas in force",
	}, s.limits)
}

func (s *Server) limits(ctx context.Context, in *EnvPath) (*body[[]Limit], error) {
	deployed, err := s.catalog.DeployedIn(ctx, in.Env)
	if err != nil {
		return nil, err
	}
	l := deployed.Settings.Limits
	return respond([]Limit{
		limitOf("queries", l.Queries, "queries a batch"),
		limitOf("writes", l.Writes, "writes a batch"),
		limitOf("rows_read", l.RowsRead, "rows a batch"),
		limitOf("rows_written", l.RowsWritten, "rows a batch"),
		limitOf("memory", l.Memory, "bytes of a batch's records, or a run's variables"),
		limitOf("cpu", l.CPU, "seconds a run"),
		limitOf("state_size", l.StateSize, "bytes a paused run"),
		limitOf("daily_runs", l.DailyRuns, "runs of paths and schedules in 24 hours"),
		limitOf("hourly_resumes", l.HourlyResumes, "resumes by time in an hour"),
		limitOf("active_schedules", l.ActiveSchedules, "schedules deployed"),
	}, nil)
}

// limitOf returns a Limit. A maximum of 0 means that there is none.
func limitOf(name string, maximum int, of string) Limit {
	if maximum <= 0 {
		return Limit{Name: name, Of: of}
	}
	return Limit{Name: name, Limit: &maximum, Of: of}
}
