package api

import (
	"encoding/json"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/morrow-engine/morrow/internal/ops/events"
)

const hooksPath = "/hooks/{env}/{name}"

// addHooks registers the webhook route without huma, which would refuse the query parameters that some
// senders add.
func (s *Server) addHooks() {
	s.router.HandleFunc("POST "+hooksPath, s.hook)
	document := s.huma.OpenAPI()
	text := &huma.Schema{Type: huma.TypeString}
	responses := s.problemResponses()
	responses["200"] = &huma.Response{
		Description: "The delivery is verified. It may have been a duplicate, or not wanted.",
		Content:     map[string]*huma.MediaType{jsonType: {Schema: document.Components.Schemas.Schema(reflect.TypeFor[events.Published](), true, "")}},
	}
	document.AddOperation(&huma.Operation{
		OperationID: "receiveWebhook", Method: http.MethodPost, Path: hooksPath, Tags: []string{"events"},
		Summary: "Deliver to an event's webhook", Description: "It takes no token, but the signature that the event's definition asks for.",
		Parameters:  []*huma.Param{{Name: "env", In: "path", Required: true, Schema: text}, {Name: "name", In: "path", Required: true, Schema: text}},
		RequestBody: &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{jsonType: {Schema: &huma.Schema{}}}},
		Responses:   responses,
	})
}

func (s *Server) hook(w http.ResponseWriter, r *http.Request) {
	done, err := s.receive(r)
	if err != nil {
		s.problemFor(r.Context(), locateError(err, noPlace)).write(w)
		return
	}
	if done.Published > 0 {
		s.options.Wake()
	}
	answer, _ := json.Marshal(done) // Integers always marshal.
	send(w, http.StatusOK, jsonType, answer)
}

// receive reads a delivery and publishes its event.
func (s *Server) receive(r *http.Request) (events.Published, error) {
	env, name := r.PathValue("env"), r.PathValue("name")
	// A small body costs less than looking twice.
	if r.ContentLength < 0 || r.ContentLength > freeHookBytes {
		if err := events.CheckHook(r.Context(), s.catalog, env, name); err != nil {
			return events.Published{}, err
		}
	}
	body := &chargedBody{body: r.Body, total: &s.hookBytes}
	defer body.release()
	content, err := readAtMost(body, r.ContentLength, maxHookBytes)
	if err != nil {
		return events.Published{}, err
	}
	if len(content) > smallHookBytes {
		select {
		case s.largeHooks <- struct{}{}:
			defer func() { <-s.largeHooks }()
		case <-r.Context().Done():
			return events.Published{}, r.Context().Err()
		}
	}
	return events.Receive(r.Context(), s.catalog, env, name, r.Header, content)
}
