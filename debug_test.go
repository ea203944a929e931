package morrow_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

func TestARehearsalCallsOnlyTheActionsThatItCanRollBack(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		m, r := open(t, server, resize, newSend())
		r.Must(m.Apply(t.Context(), project(orders+`  - {action: send, with: {id: "${made}", mode: panic}, as: sent}
  - set: {attempts: "${sent.attempts}"}`)))
		r.Save("item", `{"id": "kept", "size": 1}`)
		token, err := m.NewToken(t.Context(), "ops@example.com")
		r.Must(err)
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/api/v1/production/flows/f/debug",
			strings.NewReader(`{"event": {"size": 7}, "responses": [{"status": 200, "body": "{\"batch\": 1, \"attempts\": 9}"}]}`))
		request.Header.Set("Authorization", "Bearer "+token)
		answer := httptest.NewRecorder()
		m.Handler().ServeHTTP(answer, request)
		got := gjson.Get(answer.Body.String(), `[outcome,segments.0.steps.1.values.1.value,segments.1.steps.1.values.0.value]`).Raw
		if got != `["completed",{"size":7},9]` {
			t.Errorf("got %s from %s", got, answer.Body)
		}
		r.Expect("item", "id size", "kept 1")
	})
}
