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

// A Problem is an error in the format of RFC 9457.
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

func newProblem(status int, format string, args ...any) *Problem {
	return &Problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: fmt.Sprintf(format, args...)}
}

// faultProblem returns a problem that lists the places at fault.
func faultProblem(status int, faults ...Fault) *Problem {
	lines := make([]string, len(faults))
	for i, f := range faults {
		lines[i] = f.String()
	}
	p := newProblem(status, "%s", strings.Join(lines, "\n"))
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
	content, _ := json.Marshal(p) // Strings and integers always marshal.
	return content
}

func (p *Problem) write(w http.ResponseWriter) {
	maps.Copy(w.Header(), p.headers())
	send(w, p.Status, ProblemType, p.json())
}

// problemFor turns any error into a problem, and audits a refusal. The cause of a server error goes only to a trusted
// caller; other callers get an id under which it is logged.
func (s *Server) problemFor(ctx context.Context, err error) *Problem {
	const status = http.StatusInternalServerError
	if session := access.SessionOf(ctx); session != nil && errors.Is(err, access.ErrForbidden) {
		if err := session.AuditRefusal(ctx, err); err != nil {
			s.options.Log.Error("a refusal could not be audited", "error", err)
		}
	}
	if p := clientProblem(err); p != nil {
		return p
	}
	if callerOf(ctx).trusted {
		return newProblem(status, "%v", err)
	}
	id := value.NewID()
	if !errors.Is(ctx.Err(), context.Canceled) {
		s.options.Log.Error("a request failed", "id", id, "error", err)
	}
	return newProblem(status, "the server failed; its log has the cause under the id %s", id)
}

// clientProblem returns the problem for an error that the caller may see in full, or nil for a server
// error.
func clientProblem(err error) *Problem {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p
	}
	// Only unwrapped spec.Problems are about the request. Wrapped ones are about what is already deployed.
	if problems, ok := err.(spec.Problems); ok { //nolint:errorlint // See above.
		return faultProblem(http.StatusUnprocessableEntity, faultsOf(problems)...)
	}
	if status := statusOf(err, 0); status != 0 {
		return newProblem(status, "%v", err)
	}
	return nil
}

func statusOf(err error, otherwise int) int {
	switch {
	case errors.Is(err, query.ErrBad):
		return http.StatusBadRequest
	case errors.Is(err, events.ErrUnverified), errors.Is(err, access.ErrUnauthenticated):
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

// These turn the Place of an InputError into a Fault, for locateError.
func noPlace(int) Fault       { return Fault{} }
func byIndex(index int) Fault { return Fault{Index: &index} }
func byLine(line int) Fault   { return Fault{Line: line} }

// locateError turns an error about one input into a problem that says where the input is. It returns
// any other error unchanged.
func locateError(err error, at func(place int) Fault) error {
	input, ok := errors.AsType[*records.InputError](err)
	_, isProblem := errors.AsType[*Problem](err)
	if isProblem || !ok {
		return err
	}
	fault := at(input.Place)
	fault.Message = input.Error()
	if field, ok := errors.AsType[*value.FieldError](err); ok {
		fault.Field = field.Field
		fault.Message = strings.TrimPrefix(fault.Message, field.Field+": ")
	}
	return faultProblem(statusOf(err, http.StatusUnprocessableEntity), fault)
}

// convertHumaError turns huma's own errors into Problems, so that all errors have one format.
func convertHumaError(_ huma.Context, _ string, response any) (any, error) {
	model, ok := response.(*huma.ErrorModel)
	if !ok {
		return response, nil
	}
	if len(model.Errors) == 0 {
		return newProblem(model.Status, "%s", model.Detail), nil
	}
	faults := make([]Fault, len(model.Errors))
	for i, detail := range model.Errors {
		faults[i] = Fault{Message: detail.Message, Location: detail.Location}
	}
	return faultProblem(model.Status, faults...), nil
}
