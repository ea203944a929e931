package api

import (
	"context"
	"net/http"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/store"
)

// Sending says what becomes of an environment's email and HTTP calls.
type Sending struct {
	Sends bool `json:"sends" doc:"Whether email and HTTP calls leave. If not, they are only recorded."`
}

// An Environment has its own records, work and secrets.
type Environment struct {
	Name string `json:"name"`
	Sending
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
		id:      "setSending",
		pattern: "PUT /sending",
		needs:   access.Admin,
		audit:   "set sending",
		tag:     tag,
		summary: "Have the environment send its email and HTTP calls, or only record them",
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
			captures, err := tx.Captures()
			if err != nil {
				return err
			}
			all = append(all, Environment{name, Sending{!captures}})
		}
		return err
	})
	return respond(all, err)
}

func (s *Server) addEnvironment(ctx context.Context, in *addEnvironmentInput) (*body[Environment], error) {
	access.SessionOf(ctx).SetAuditDetail(in.Body.Name)
	err := s.catalog.Store.Transact(ctx, store.Write, in.Env, func(tx *store.Tx) error { return tx.AddEnvironment(in.Body.Name) })
	return respond(Environment{Name: in.Body.Name}, err)
}

func (s *Server) setSending(ctx context.Context, in *sendingInput) (*body[Environment], error) {
	detail := "off"
	if in.Body.Sends {
		detail = "on"
	}
	access.SessionOf(ctx).SetAuditDetail(detail)
	err := s.catalog.Store.Transact(ctx, store.Deploy, in.Env, func(tx *store.Tx) error {
		tx.SetCaptures(!in.Body.Sends)
		return nil
	})
	return respond(Environment{in.Env, in.Body}, err)
}
