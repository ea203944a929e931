package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/events"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/store"
)

// ProblemType is the media type of every error.
const ProblemType = "application/problem+json"

// A Problem is an error as RFC 9457 has it.
type Problem struct { //nolint:errname // It is the standard's name, and the OpenAPI document's.
	Type   string  `json:"type" doc:"Always about:blank: the status says what kind of problem it is."`
	Title  string  `json:"title" doc:"The name of the status."`
	Status int     `json:"status"`
	Detail string  `json:"detail" doc:"All that went wrong, for a person to read."`
	Errors []Fault `json:"errors,omitempty" doc:"The places at fault, for a program to point at."`
}

// A Fault is one thing wrong at one place in a request.
type Fault struct {
	Message  string `json:"message"`
	Index    *int   `json:"index,omitempty" doc:"The item of the request's array, from 0."`
	Field    string `json:"field,omitempty" doc:"The field of the record or the event, or the input."`
	File     string `json:"file,omitempty" doc:"The file of the project."`
	Line     int    `json:"line,omitempty" doc:"The line of that file, or of an import, from 1."`
	Column   int    `json:"column,omitempty" doc:"The character of that line, from 1."`
	Location string `json:"location,omitempty" doc:"The parameter or the part of the body, such as query.limit."`
}

func (f Fault) String() string {
	var parts []string
	switch {
	case f.File != "":
		parts = append(parts, spec.Pos{File: f.File, Line: f.Line, Column: f.Column}.String())
	case f.Line > 0:
		parts = append(parts, fmt.Sprintf("line %d", f.Line))
	case f.Index != nil:
		parts = append(parts, fmt.Sprintf("index %d", *f.Index))
	case f.Location != "":
		parts = append(parts, f.Location)
	}
	if f.Field != "" {
		parts = append(parts, f.Field)
	}
	return strings.Join(append(parts, f.Message), ": ")
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus implements huma.StatusError.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType implements huma.ContentTypeFilter.
func (*Problem) ContentType(string) string { return ProblemType }

func refusal(status int, format string, args ...any) *Problem {
	return &Problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: fmt.Sprintf(format, args...)}
}

func refusalOf(status int, faults ...Fault) *Problem {
	lines := make([]string, len(faults))
	for i, f := range faults {
		lines[i] = f.String()
	}
	p := refusal(status, "%s", strings.Join(lines, "\n"))
	p.Errors = faults
	return p
}

func (p *Problem) headers() http.Header {
	switch p.Status {
	case http.StatusUnauthorized:
		return http.Header{"Www-Authenticate": {`Bearer realm="morrow"`}}
	case http.StatusServiceUnavailable:
		return http.Header{"Retry-After": {"1"}}
	default:
		return http.Header{}
	}
}

func (p *Problem) json() []byte {
	content, _ := json.Marshal(p) // Text and integers always can be.
	return content
}

func (p *Problem) write(w http.ResponseWriter) {
	maps.Copy(w.Header(), p.headers())
	send(w, p.Status, ProblemType, p.json())
}

// problemFor returns what the caller may know of an error.
func (s *Server) problemFor(ctx context.Context, err error) *Problem {
	const status = http.StatusInternalServerError
	if p := refusalFor(err); p != nil {
		return p
	} else if callerOf(ctx).trusted {
		return refusal(status, "%v", err)
	}
	id := value.NewID()
	if !errors.Is(ctx.Err(), context.Canceled) {
		s.options.Log.Error("a request failed", "id", id, "error", err)
	}
	return refusal(status, "the server failed; its log has the cause under the id %s", id)
}

// refusalFor returns nil for an error that is the server's own failure.
func refusalFor(err error) *Problem {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p
	}
	// Problems that are wrapped are those of what is deployed, not of the request.
	if problems, ok := err.(spec.Problems); ok { //nolint:errorlint // See above.
		return refusalOf(http.StatusUnprocessableEntity, faultsOf(problems)...)
	}
	if status := statusOf(err, 0); status != 0 {
		return refusal(status, "%v", err)
	}
	return nil
}

func statusOf(err error, otherwise int) int {
	switch {
	case errors.Is(err, query.ErrBad):
		return http.StatusBadRequest
	case errors.Is(err, events.ErrUnverified), errors.Is(err, access.ErrUnknown):
		return http.StatusUnauthorized
	case errors.Is(err, access.ErrForbidden):
		return http.StatusForbidden
	case errors.Is(err, access.ErrThrottled):
		return http.StatusTooManyRequests
	case errors.Is(err, store.ErrNotFound):
		return http.StatusNotFound
	case errors.Is(err, store.ErrConflict):
		return http.StatusConflict
	case errors.Is(err, store.ErrRejected):
		return http.StatusUnprocessableEntity
	case errors.Is(err, store.ErrBusy):
		return http.StatusServiceUnavailable
	default:
		return otherwise
	}
}

// These say what the Place of an InputError counts.
func alone(int) Fault         { return Fault{} }
func byIndex(index int) Fault { return Fault{Index: &index} }
func byLine(line int) Fault   { return Fault{Line: line} }

// blame turns an error about one input into a problem that names it.
func blame(err error, at func(place int) Fault) error {
	input, ok := errors.AsType[*records.InputError](err)
	if _, told := errors.AsType[*Problem](err); told || !ok {
		return err
	}
	fault := at(input.Place)
	fault.Message = input.Error()
	if field, ok := errors.AsType[*value.FieldError](err); ok {
		fault.Field, fault.Message = field.Field, strings.TrimPrefix(fault.Message, field.Field+": ")
	}
	return refusalOf(statusOf(err, http.StatusUnprocessableEntity), fault)
}

// restate gives huma's own refusals the form of all the others.
func restate(_ huma.Context, _ string, response any) (any, error) {
	model, ok := response.(*huma.ErrorModel)
	if !ok {
		return response, nil
	}
	if len(model.Errors) == 0 {
		return refusal(model.Status, "%s", model.Detail), nil
	}
	faults := make([]Fault, len(model.Errors))
	for i, detail := range model.Errors {
		faults[i] = Fault{Message: detail.Message, Location: detail.Location}
	}
	return refusalOf(model.Status, faults...), nil
}
