package api

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/report/cost"
)

// maxDraftBytes is kept small, since a draft is sent again at each pause in typing.
const maxDraftBytes = 2 << 20

// A DraftText is definitions that are being edited.
type DraftText struct {
	Text string `json:"text" doc:"One or more definitions, as YAML."`
}

// A Verdict is the result of checking a draft.
type Verdict struct {
	Problems []Fault     `json:"problems" nullable:"false" doc:"Those in the draft have the file \"draft\". Any other is in a deployed definition that it would break."`
	Warnings []Fault     `json:"warnings" nullable:"false"`
	Costs    []cost.Cost `json:"costs" nullable:"false" doc:"Those of the draft's flows that have no problem."`
}

// A Caret is a place in a draft where an expression is being written.
type Caret struct {
	DraftText
	Place []string `json:"place" nullable:"false" maxItems:"200" doc:"The keys and list positions that lead to the value, which need not be there yet." example:"[\"steps\",\"0\",\"if\"]"`
	Line  int      `json:"line,omitempty" doc:"A line of the definition that is meant, if the draft has several."`
	Of    string   `json:"of,omitempty" doc:"The expression before the dot, if a field is being written." example:"record.account"`
}

type (
	checkInput struct {
		EnvPath
		Body DraftText
	}
	completeInput struct {
		EnvPath
		Body Caret
	}
)

func (s *Server) addDrafts() {
	const tag = "definitions"
	handle(s, route{
		id:       "checkDraft",
		pattern:  "POST /drafts/check",
		needs:    access.FlowsView | access.Deploying,
		audit:    unaudited,
		tag:      tag,
		maxBytes: maxDraftBytes,
		summary:  "Check a draft against what the environment has",
		details:  "A draft with problems is a 200 too.",
	}, s.checkDraft)
	handle(s, route{
		id:       "completeDraft",
		pattern:  "POST /drafts/complete",
		needs:    access.FlowsView | access.Deploying,
		audit:    unaudited,
		tag:      tag,
		maxBytes: maxDraftBytes,
		summary:  "List the names, fields and functions that an expression can use",
	}, s.completeDraft)
}

// draft parses text against the environment's definitions. It holds no transaction open while the
// draft is checked.
func (s *Server) draft(ctx context.Context, env, text string) (*deploy.Draft, error) {
	deployed, err := s.catalog.DeployedIn(ctx, env)
	if err != nil {
		return nil, err
	}
	draft := deploy.NewDraft(deployed, text)
	for _, d := range draft.Documents {
		err = cmp.Or(err, access.Check(ctx, access.ToSee(d.Kind)))
	}
	return draft, err
}

func (s *Server) checkDraft(ctx context.Context, in *checkInput) (*body[Verdict], error) {
	draft, err := s.draft(ctx, in.Env, in.Body.Text)
	if err != nil {
		return nil, err
	}
	project, problems := draft.Check()
	verdict := Verdict{
		Problems: faultsOf(problems),
		Warnings: slices.DeleteFunc(faultsOf(project.Warnings), func(f Fault) bool { return f.File != deploy.DraftFile }),
		Costs: slices.DeleteFunc(cost.Costs(project), func(c cost.Cost) bool {
			return !slices.ContainsFunc(draft.Documents, func(d *spec.Document) bool { return d.Kind == spec.KindFlow && d.Name == c.Flow })
		}),
	}
	for i, f := range verdict.Problems {
		// A problem quotes its definition, so hide it from a caller who may not see that kind.
		// The file name of a deployed definition begins with its kind.
		kind, _, _ := strings.Cut(f.File, " ")
		if f.File != deploy.DraftFile && access.Check(ctx, access.ToSee(kind)) != nil {
			verdict.Problems[i] = Fault{File: kind, Message: "this would break a " + kind + " that you may not see"}
		}
	}
	return respond(verdict, nil)
}

func (s *Server) completeDraft(ctx context.Context, in *completeInput) (*body[[]formula.Completion], error) {
	draft, err := s.draft(ctx, in.Env, in.Body.Text)
	if err != nil {
		return nil, err
	}
	return respond(draft.Complete(in.Body.Line, in.Body.Place, in.Body.Of), nil)
}

func faultsOf(problems []spec.Problem) []Fault {
	faults := make([]Fault, len(problems))
	for i, p := range problems {
		faults[i] = Fault{Message: p.Message, File: p.Pos.File, Line: p.Pos.Line, Column: p.Pos.Column}
	}
	return faults
}
