package spec

import (
	"fmt"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// PublishEvent publishes an event. Its ID is "" if the test gives none.
type PublishEvent struct {
	ID string

	event, data *node
}

// StartFlow starts a flow as the API would. Record is an id, or "" for none.
type StartFlow struct {
	Flow, Record string

	flow, with *node
}

// Respond gives the answer to the next Times requests for a URL.
type Respond struct {
	URL    string
	Status int
	// Body is a JSON value.
	Body value.Value
	// Headers have lower-case names.
	Headers map[string]string
	Times   int
}

func (*PublishEvent) testAction() {}
func (*StartFlow) testAction()    {}
func (*Respond) testAction()      {}

func (r *reader) publishEvent(m mapping) TestAction {
	id, _ := r.text(m["id"])
	return &PublishEvent{ID: id, event: m["publish"], data: m["data"]}
}

func (r *reader) startFlow(m mapping) TestAction {
	record, _ := r.text(m["record"])
	return &StartFlow{Flow: m["start"].text, Record: record, flow: m["start"], with: m["with"]}
}

func (r *reader) respond(m mapping) TestAction {
	a := &Respond{
		Status:  r.status(m["status"]),
		Body:    value.NewMap(map[string]value.Value{}),
		Headers: map[string]string{},
		Times:   r.integer(m["times"], 1, maxCount, 1),
	}
	a.URL, _ = parsed(r, m["respond"], "a URL", func(s string) (string, error) {
		if !isURL(s) {
			return "", fmt.Errorf(notAURL, s)
		}
		return s, nil
	})
	for _, e := range r.entries(m["headers"], "a mapping from headers to their values") {
		a.Headers[strings.ToLower(r.headerName(e.key))] = r.optionalText(e.value)
	}
	if n := m["body"]; n != nil {
		// An answer is a constant, so it needs nothing of the project.
		s := newChecker(&Project{}).newScope(time.UTC)
		a.Body, _ = s.constant(n, s.typed(n, value.TypeOf(value.JSON)))
		r.problems = append(r.problems, s.problems...)
	}
	return a
}

// Resolve returns the event, and data that it has yet to accept. Its error is Problems.
func (a *PublishEvent) Resolve(p *Project, now time.Time) (*Event, map[string]value.Value, error) {
	return resolveGiven(p, now, a.event.pos, a.resolve)
}

// Resolve returns the flow, and inputs that it has yet to accept. Its error is Problems.
func (a *StartFlow) Resolve(p *Project, now time.Time) (*Flow, map[string]value.Value, error) {
	return resolveGiven(p, now, a.flow.pos, a.resolve)
}

func resolveGiven[T any](p *Project, now time.Time, at Pos, read func(*scope) (*T, *formula.Expr)) (*T, map[string]value.Value, error) {
	s := newChecker(p).testScope()
	to, given := read(s)
	if err := s.problems.err(); err != nil {
		return nil, nil, err
	}
	v, err := given.Eval(new(formula.NewEnv(now, s.defaultZone, nil)))
	if err != nil {
		return nil, nil, Problems{{at, err.Error()}}
	}
	return to, v.Map(), nil
}

func (a *PublishEvent) resolve(s *scope) (*Event, *formula.Expr) {
	e := s.ownEvent(a.event)
	return e, s.given(e.recipient(), a.event.pos, a.data)
}

func (a *StartFlow) resolve(s *scope) (*Flow, *formula.Expr) {
	f := s.flowNamed(a.flow)
	switch {
	case f == nil:
	case f.Object == nil && a.Record != "":
		s.problem(a.flow.pos, takesNoRecord, f.Name)
	case f.Object != nil && a.Record == "":
		s.problem(a.flow.pos, needsARecord, f.Name, f.Object.Name)
	}
	return f, s.given(f.recipient(), a.flow.pos, a.with)
}
