package api

import (
	"bufio"
	"context"
	"errors"
	"io"
	"iter"

	"github.com/danielgtaylor/huma/v2"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/ops/tabular"
)

const workbookType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

type importInput struct {
	ObjectPath
	RunPast       bool     `query:"run_past" doc:"Also arm the timers whose time has passed."`
	Format        string   `query:"format" enum:"csv,json,jsonl,xlsx" doc:"By default the content decides."`
	DateOrder     string   `query:"date_order" enum:"dmy,mdy" doc:"How to read a date such as 03/04/2027."`
	Decimal       string   `query:"decimal" enum:"point,comma" doc:"What comes before the fraction of a number."`
	ListSeparator string   `query:"list_separator" enum:"semicolon,comma" doc:"What joins the items of a list in one cell."`
	Zone          string   `query:"zone" example:"Europe/Berlin" doc:"The zone of the times that name none. By default it is the project's."`
	Encoding      string   `query:"encoding" example:"windows-1252" doc:"The file's encoding, if it is not Unicode."`
	Sheet         string   `query:"sheet" doc:"The name of a workbook's sheet. By default it is the only one whose header names fields."`
	Ignore        []string `query:"ignore" doc:"The columns to leave out, with commas between."`
	Rename        []string `query:"rename" doc:"HEADING=FIELD for each column that goes to a field of another name, with commas between."`

	file io.Reader
}

// Resolve implements huma.Resolver, which is how a handler gets a body that has not been read.
func (in *importInput) Resolve(ctx huma.Context) []error {
	in.file = ctx.BodyReader()
	return nil
}

func (s *Server) addImport() {
	op := handle(s, route{
		id:       "importRecords",
		pattern:  "POST /import/{object}",
		needs:    access.RecordsEdit,
		audit:    "imported",
		tag:      "records",
		summary:  "Load a file of records",
		maxBytes: streamed,
		details:  "The body is the file: CSV, JSON or JSON Lines of any size, or an .xlsx workbook of up to 50 MB. Each row updates the record with its id, or creates one. All are loaded, or none.",
	}, s.importFile)
	preview := handle(s, route{
		id:       "previewImport",
		pattern:  "POST /import/{object}/preview",
		needs:    access.RecordsEdit,
		audit:    unaudited,
		tag:      "records",
		summary:  "Say what loading a file would do",
		maxBytes: streamed,
		details:  "It takes what an import does, and changes nothing. Faults in the file are part of the answer, and not an error.",
	}, s.previewImport)
	file := &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}
	op.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{"text/csv": file, jsonType: file, linesType: file, workbookType: file}}
	preview.RequestBody = op.RequestBody
}

func (s *Server) importFile(ctx context.Context, in *importInput) (*body[records.Imported], error) {
	open, err := s.openImport(ctx, in)
	if err != nil {
		return nil, err
	}
	done, err := s.recordSet(ctx, in.ObjectPath).Import(ctx, open, in.RunPast)
	return respond(done, in.explain(err))
}

// openImport waits for the start of the file before it returns a reader of the rows, so that the
// write lock is not taken until there is something to write.
func (s *Server) openImport(ctx context.Context, in *importInput) (func(*value.Object) iter.Seq2[records.Input, error], error) {
	deployed, err := s.catalog.DeployedIn(ctx, in.Env)
	if err != nil {
		return nil, err
	}
	file := bufio.NewReaderSize(in.file, 64<<10)
	if _, err := file.Peek(file.Size()); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	options := tabular.Options{
		Format:        in.Format,
		DateOrder:     in.DateOrder,
		Decimal:       in.Decimal,
		ListSeparator: in.ListSeparator,
		Zone:          in.Zone,
		ProjectZone:   deployed.Settings.Zone,
		Encoding:      in.Encoding,
		Sheet:         in.Sheet,
		Ignore:        in.Ignore,
		Rename:        in.Rename,
	}
	return func(o *value.Object) iter.Seq2[records.Input, error] { return tabular.Read(file, o, options) }, nil
}

// explain returns the best error for a failed import: the broken upload if there was one, or else err
// with its line.
func (in *importInput) explain(err error) error {
	// A broken connection also ends ctx, and that may be all that the import noticed.
	x, ok := in.file.(*exchange)
	uploadBroke := ok && x.ended != nil && !errors.Is(x.ended, io.EOF)
	if err != nil && uploadBroke {
		return x.ended
	}
	return locateError(err, byLine)
}
