package api

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/view"
	"github.com/morrow-engine/morrow/internal/ops/emails"
)

// An EmailFilter chooses emails.
type EmailFilter struct {
	Where string `json:"where" example:"row.flow == \"renewal\"" doc:"A condition on a row of morrow.emails. Write true to take all."`
}

type emailsInput struct {
	EnvPath
	Body EmailFilter
}

// An emailAction is something that can be done to the emails that meet a condition.
type emailAction struct {
	server *Server
	do     func(ctx context.Context, c *catalog.Catalog, env, where string) (int, error)
	// only completes the error message "only one that is …" for an email in the wrong state.
	only string
}

func (s *Server) addEmailActions() {
	const tag, others = "runs", "Emails in any other state are left alone, and not counted."
	cancel := emailAction{s, emails.Cancel, "unsent can be cancelled"}
	resend := emailAction{s, emails.Resend, "unsent, failed, partial or cancelled can be sent again"}
	handle(s, route{
		id:      "cancelEmail",
		pattern: "POST /emails/{email_id}/cancel",
		needs:   access.RunsManage,
		audit:   "cancelled email",
		tag:     tag,
		summary: "Give up an unsent email",
	}, cancel.onOne)
	handle(s, route{
		id:      "resendEmail",
		pattern: "POST /emails/{email_id}/resend",
		needs:   access.RunsManage,
		audit:   "resent email",
		tag:     tag,
		summary: "Try an unsent, failed, partial or cancelled email now",
	}, resend.onOne)
	handle(s, route{
		id:      "cancelEmails",
		pattern: "POST /emails/cancel",
		needs:   access.RunsManage,
		audit:   "cancelled email",
		tag:     tag,
		summary: "Give up unsent emails",
		details: others,
	}, cancel.onMany)
	handle(s, route{
		id:      "resendEmails",
		pattern: "POST /emails/resend",
		needs:   access.RunsManage,
		audit:   "resent email",
		tag:     tag,
		summary: "Try unsent, failed, partial and cancelled emails now",
		details: others,
	}, resend.onMany)
}

func (a emailAction) onOne(ctx context.Context, in *emailPath) (*body[Count], error) {
	n, err := a.do(ctx, a.server.catalog, in.Env, "row.id == "+strconv.Quote(in.ID))
	if err != nil || n > 0 {
		return respond(Count{int64(n)}, err)
	}
	email, err := a.server.recordSet(ctx, ObjectPath{in.EnvPath, view.Emails.Name}).Get(ctx, in.ID, []string{"status"})
	if err != nil {
		return nil, err
	}
	return nil, newProblem(http.StatusConflict, "the email is %s, and only one that is %s", email.Rows[0][0], a.only)
}

func (a emailAction) onMany(ctx context.Context, in *emailsInput) (*body[Count], error) {
	if strings.TrimSpace(in.Body.Where) == "" {
		return nil, faultProblem(http.StatusUnprocessableEntity, Fault{Location: "body.where", Message: "is empty; write true to take all emails"})
	}
	access.SessionOf(ctx).SetAuditDetail(in.Body.Where)
	n, err := a.do(ctx, a.server.catalog, in.Env, in.Body.Where)
	if err != nil && n > 0 {
		// Emails are changed a page at a time, and the earlier pages stay changed.
		err = fmt.Errorf("after changing %d emails: %w", n, err)
	}
	return respond(Count{int64(n)}, err)
}
