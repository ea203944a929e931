package api

import (
	"context"
	"net/http"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/store"
)

// Sending says what becomes of an environment's email and HTTP calls.
type Sending struct {
	Sends   bool `json:"sends" doc:"Whether email and HTTP calls leave. If not, they are held in the outbox, unless the environment only records them."`
	Records bool `json:"records" required:"false" doc:"Whether they are only recorded, and never leave. An environment that records goes on doing so until sends is true."`
}

// An Environment has its own records, work and secrets.
type Environment struct {
	Name string `json:"name"`
	Sending
	Copy bool `json:"copy" doc:"Set while they are held because the database is a copy of another."`
}

func readEnvironment(tx *store.Tx) (Environment, error) {
	sending, err := tx.Sending()
	return Environment{
		Name:    tx.Env,
		Sending: Sending{Sends: sending == store.SendingOn, Records: sending == store.SendingRecord},
		Copy:    sending == store.SendingCopy,
	}, err
}

// A NewEnvironment is one that is to be made.
type NewEnvironment struct {
	Name string `json:"name" example:"staging"`
}

type (
	addEnvironmentInput struct {
		EnvPath
		Body NewEnvironment
	}
	deleteEnvironmentInput struct {
		EnvPath
		Name   string `path:"name" example:"staging" doc:"The environment to delete."`
		DryRun bool   `query:"dry_run" doc:"Only say what would go."`
	}
	sendingInput struct {
		EnvPath
		Body Sending
	}
)

func (s *Server) addEnvironments() {
	const tag = "environments"
	handle(s, route{
		id:      "listEnvironments",
		pattern: "GET /environments",
		needs:   access.LoggedIn,
		tag:     tag,
		summary: "List the environments in which the caller has a permission",
	}, s.environments)
	handle(s, route{
		id:      "createEnvironment",
		pattern: "POST /environments",
		needs:   access.AdminEverywhere,
		audit:   "created environment",
		tag:     tag,
		summary: "Add an environment",
		details: "It starts empty, and sends nothing.",
		status:  http.StatusCreated,
	}, s.addEnvironment)
	handle(s, route{
		id:      "deleteEnvironment",
		pattern: "DELETE /environments/{name}",
		needs:   access.AdminEverywhere,
		audit:   "deleted environment",
		tag:     tag,
		summary: "Delete an environment with all that it has, for good",
		details: "Attached tables keep their rows. Production cannot be deleted.",
	}, s.deleteEnvironment)
	handle(s, route{
		id:      "setSending",
		pattern: "PUT /sending",
		needs:   access.Admin,
		audit:   "set sending",
		tag:     tag,
		summary: "Have the environment send its email and HTTP calls, hold them, or only record them",
	}, s.setSending)
}

func (s *Server) environments(ctx context.Context, in *EnvPath) (*body[[]Environment], error) {
	all := []Environment{}
	err := s.catalog.Store.Transact(ctx, store.Read, in.Env, func(tx *store.Tx) error {
		names, err := tx.Environments()
		for _, name := range names {
			if !access.Caller(ctx).May(name, ^access.LoggedIn) {
				continue
			}
			if err := tx.Enter(name); err != nil {
				return err
			}
			env, err := readEnvironment(tx)
			if err != nil {
				return err
			}
			all = append(all, env)
		}
		return err
	})
	return respond(all, err)
}

func (s *Server) addEnvironment(ctx context.Context, in *addEnvironmentInput) (*body[Environment], error) {
	access.SessionOf(ctx).SetAuditDetail(in.Body.Name)
	err := s.catalog.Store.Transact(ctx, store.Write, in.Env, func(tx *store.Tx) error { return tx.AddEnvironment(in.Body.Name) })
	return respond(Environment{Name: in.Body.Name, Sending: Sending{Records: true}}, err)
}

func (s *Server) deleteEnvironment(ctx context.Context, in *deleteEnvironmentInput) (*body[deploy.Deletion], error) {
	return respond(deploy.DeleteEnvironment(ctx, s.catalog, in.Name, in.DryRun))
}

func (s *Server) setSending(ctx context.Context, in *sendingInput) (*body[Environment], error) {
	wanted := store.SendingOff
	change := (*store.Tx).HoldSending
	mode := store.Deploy
	switch {
	case in.Body.Sends && in.Body.Records:
		return nil, store.Rejectedf("an environment either sends or only records, so sends and records cannot both be true")
	case in.Body.Sends:
		wanted = store.SendingOn
		change = (*store.Tx).StartSending
	case in.Body.Records:
		wanted = store.SendingRecord
		change = (*store.Tx).StartRecording
	default:
		mode = store.Write // Stopping must not wait for a long batch or import.
	}
	access.SessionOf(ctx).SetAuditDetail(string(wanted))
	var env Environment
	err := s.catalog.Store.Transact(ctx, mode, in.Env, func(tx *store.Tx) (err error) {
		change(tx)
		env, err = readEnvironment(tx)
		return err
	})
	return respond(env, err)
}
