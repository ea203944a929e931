package api

import (
	"context"
	"errors"
	"io"

	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/ops/tabular"
)

// An ImportPreview is what importing a file would do.
type ImportPreview struct {
	records.Imported
	Columns  []Field         `json:"columns" nullable:"false" doc:"The field that each column of the file fills, in the file's order."`
	Absent   []Field         `json:"absent" nullable:"false" doc:"The fields that the file lacks. A new record takes their defaults, and others keep their values."`
	Samples  []ImportSample  `json:"samples" nullable:"false" doc:"The first 10 records."`
	Problems []ImportProblem `json:"problems" nullable:"false" doc:"The first 20. With any, the import would load nothing, and the counts are of the other rows."`
	Whole    bool            `json:"whole" doc:"Whether the file was read to its end."`
}

// An ImportSample is a record as an import would store it.
type ImportSample struct {
	Line   int    `json:"line"`
	Action string `json:"action" enum:"create,update,keep"`
	Record record `json:"record" doc:"An id that Morrow generates will be another."`
}

// An ImportProblem is a reason for which an import would be refused.
type ImportProblem struct {
	Fault
	Option   string          `json:"option,omitempty" enum:"date_order,decimal,list_separator,zone,encoding,sheet,ignore" doc:"The parameter that bears on it."`
	Readings []ImportReading `json:"readings,omitempty" doc:"For an ambiguous value, what each setting of the option makes of it. For sheet, each sheet's name and header. For ignore, the columns to add to it."`
}

// An ImportReading is one way to take an ambiguous value.
type ImportReading struct {
	Setting string `json:"setting" example:"dmy"`
	Value   string `json:"value" example:"2027-04-03"`
}

func (s *Server) previewImport(ctx context.Context, in *importInput) (*body[ImportPreview], error) {
	open, err := s.openImport(ctx, in)
	if err != nil {
		return nil, err
	}
	p, err := s.recordSet(ctx, in.ObjectPath).Preview(ctx, open, in.RunPast)
	if err != nil {
		return nil, in.explain(err)
	}
	// A browser reads no answer until it has sent all of its request.
	if _, err := io.Copy(io.Discard, in.file); err != nil {
		return nil, err
	}
	preview := ImportPreview{
		Imported: p.Imported, Whole: p.Whole, Samples: []ImportSample{}, Problems: []ImportProblem{},
		Columns: append([]Field{}, fieldsOf(p.Given)...), Absent: append([]Field{}, fieldsOf(p.Absent)...),
	}
	if len(p.Outcomes) > 0 {
		for i, r := range recordsOf(p.Samples) {
			preview.Samples = append(preview.Samples, ImportSample{Line: p.Outcomes[i].Place, Action: p.Outcomes[i].Action, Record: r})
		}
	}
	for _, refused := range p.Refusals {
		preview.Problems = append(preview.Problems, importProblem(refused))
	}
	return respond(preview, nil)
}

func importProblem(err error) ImportProblem {
	problem, _ := errors.AsType[*Problem](locateError(err, byLine))
	p := ImportProblem{Fault: problem.Errors[0]}
	if e, ok := errors.AsType[*tabular.OptionError](err); ok {
		p.Option = e.Option
		for _, r := range e.Readings {
			p.Readings = append(p.Readings, ImportReading(r))
		}
	}
	return p
}
