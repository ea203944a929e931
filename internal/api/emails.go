package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/lang/view"
)

// previewPolicy sandboxes an email's HTML, which is untrusted: it gets its own origin, runs nothing
// and loads nothing. It needs a page of its own, because the dashboard's policy would refuse its
// styles.
const previewPolicy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'self'"

type (
	emailPath struct {
		EnvPath
		ID string `path:"email_id" doc:"The email's id in morrow.emails."`
	}
	emailPreview struct {
		Type     string `header:"Content-Type"`
		Policy   string `header:"Content-Security-Policy"`
		Prefetch string `header:"X-DNS-Prefetch-Control"`
		Body     []byte
	}
)

func (s *Server) addEmails() {
	operation := handle(s, route{
		id:      "previewEmail",
		pattern: "GET /emails/{email_id}/html",
		needs:   access.RunsView,
		tag:     "runs",
		summary: "Show an email's HTML as a page that can run and load nothing",
	}, s.previewEmail)
	operation.Responses["200"].Content = map[string]*huma.MediaType{"text/html": {Schema: &huma.Schema{Type: huma.TypeString}}}
}

func (s *Server) previewEmail(ctx context.Context, in *emailPath) (*emailPreview, error) {
	email, err := s.recordSet(ctx, ObjectPath{in.EnvPath, view.Emails.Name}).Get(ctx, in.ID, []string{"html"})
	if err != nil {
		return nil, err
	}
	return &emailPreview{
		Type:     "text/html; charset=utf-8",
		Policy:   previewPolicy,
		Prefetch: "off",
		Body:     []byte(email.Rows[0][0].Text()),
	}, nil
}
