package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/ops/runs"
)

// A FlowPath names a flow.
type FlowPath struct {
	EnvPath
	Flow string `path:"name" example:"renewal" doc:"The flow."`
}

// A Wait is how long a request may take to see a run end.
type Wait struct {
	Seconds int `query:"wait" minimum:"0" maximum:"60" doc:"The most seconds to wait for the run to be over. If it is not by then, the status is 202."`
}

type (
	startInput struct {
		FlowPath
		Wait
		Key     string `header:"Idempotency-Key" doc:"The same request with the same key starts nothing more, and answers with the first one's run."`
		RawBody []byte
	}
	followInput struct {
		RunPath
		Wait
	}
	runOutput struct {
		Status   int
		Location string `header:"Location" doc:"Where the run is."`
		Body     record
	}
)

func (s *Server) addStarting() {
	const tag, row = "runs", "The answer is the run's row of morrow.runs, with its status and outputs."
	start := handle(s, route{
		id:      "startRun",
		pattern: "POST /flows/{name}/runs",
		needs:   access.RunsManage,
		audit:   unaudited,
		tag:     tag,
		summary: "Start a flow",
		details: row,
		status:  http.StatusCreated,
	}, s.start)
	start.RequestBody = &huma.RequestBody{Content: map[string]*huma.MediaType{jsonType: {Schema: &huma.Schema{
		Type: huma.TypeObject, AdditionalProperties: false, Properties: map[string]*huma.Schema{
			"record": {Type: huma.TypeString, Description: "The id of the run's record, if the flow has an object."},
			"inputs": {Type: huma.TypeObject, AdditionalProperties: true, Description: "The flow's inputs, by name."},
		},
	}}}}
	follow := handle(s, route{
		id:      "getRun",
		pattern: "GET /runs/{run}",
		needs:   access.RunsView,
		tag:     tag,
		summary: "Read a run, or wait for it",
		details: row,
	}, s.follow)
	also := func(description string) *huma.Response {
		response := *follow.Responses["200"]
		response.Description = description
		return &response
	}
	unfinished := also("The wait ended before the run did.")
	start.Responses["200"] = also("The request is a repeat.")
	start.Responses["202"] = unfinished
	follow.Responses["202"] = unfinished
}

func (s *Server) start(ctx context.Context, in *startInput) (*runOutput, error) {
	request := runs.Request{Env: in.Env, Flow: in.Flow, User: callerOf(ctx).user, Key: in.Key, Followed: in.Seconds > 0}
	if err := readStart(in.RawBody, &request); err != nil {
		return nil, err
	}
	id, fresh, err := runs.Start(ctx, s.catalog, request)
	if _, input := errors.AsType[*value.FieldError](err); input {
		return nil, locateError(&records.InputError{Err: err}, noPlace)
	}
	if err != nil {
		return nil, err
	}
	status := http.StatusOK
	if fresh {
		status = http.StatusCreated
	}
	if in.Seconds > 0 {
		s.options.Wake() // handle wakes the workers only after the handler returns, which is after the wait.
	}
	return s.await(ctx, RunPath{in.EnvPath, id}, in.Wait, status)
}

// readStart reads the body's record and inputs into request.
func readStart(raw []byte, request *runs.Request) error {
	content, err := parseOptionalBody(raw)
	if err != nil {
		return err
	}
	if content.Type != gjson.Null && !content.IsObject() {
		return newProblem(http.StatusUnprocessableEntity, "the body must be a JSON object")
	}
	for key, part := range content.Map() {
		switch {
		case key == "inputs":
			if request.Inputs, err = valuesOf(part, 0, "inputs"); err != nil {
				return locateError(err, noPlace)
			}
		case key != "record":
			return faultProblem(http.StatusUnprocessableEntity, Fault{Location: "body." + key, Message: "is unknown; the body has record and inputs"})
		case part.Type == gjson.Number:
			request.Record = part.Raw
		case part.Type == gjson.String, part.Type == gjson.Null:
			request.Record = part.Str
		default:
			return faultProblem(http.StatusUnprocessableEntity, Fault{Location: "body.record", Message: "must be an id"})
		}
	}
	return nil
}

func (s *Server) follow(ctx context.Context, in *followInput) (*runOutput, error) {
	return s.await(ctx, in.RunPath, in.Wait, http.StatusOK)
}

// await waits for a run to end, and responds with it. The status becomes 202 if the wait ends first. A
// shutdown cuts the wait short.
func (s *Server) await(ctx context.Context, p RunPath, wait Wait, status int) (*runOutput, error) {
	waiting, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(s.shutdowns.of(ctx), stop)()
	run, over, err := runs.Await(waiting, s.catalog, p.Env, p.ID, time.Duration(wait.Seconds)*time.Second)
	if err != nil && waiting.Err() != nil {
		// The caller still needs the run's id, to ask another server about it.
		run, over, err = runs.Await(ctx, s.catalog, p.Env, p.ID, 0)
	}
	if err != nil {
		return nil, err
	}
	if wait.Seconds > 0 && !over {
		status = http.StatusAccepted
	}
	location := fmt.Sprintf("%s/%s/runs/%s", Prefix, p.Env, Segment(p.ID))
	return &runOutput{Status: status, Location: location, Body: recordsOf(run)[0]}, nil
}
