package api_test

import (
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/api"
)

func TestSecretsGoInAndDoNotComeOut(t *testing.T) {
	const value = `{"value": "hunter2"}`
	onBoth(t, api.Options{}, func(h *harness) {
		for _, s := range []step{
			{call: "GET /secrets", status: 200, want: is{"#": "0"}},
			{call: "PUT /secrets/chat", body: value, status: 204},
			{call: "PUT /secrets/signing", body: value, status: 204},
			{call: "GET /secrets", status: 200, want: is{"0": `{"name":"chat","updated_at":"2027-01-04T09:00:00Z","hosts":[]}`, "#": "2"}},
			{call: "GET " + api.Prefix + "/sandbox/secrets", status: 200, want: is{"#": "0"}},
			{call: "GET /secrets/chat", status: 405},
			{call: "GET /signing-secret", status: 200, has: "whsec_", headers: is{"Cache-Control": "no-store"}},
			{call: "PUT /secrets/chat", body: `{"value": ""}`, status: 422},
			{call: "PUT /secrets/chat", body: `{"value": ["hunter2"]}`, status: 422},
			{call: "PUT /secrets/chat", body: `{"value": "hunter2"`, status: 400},
			{call: "PUT /secrets/a b", body: value, status: 422},
			{call: "DELETE /secrets/chat", status: 204},
			{call: "DELETE /secrets/chat", status: 404},
		} {
			if answer := h.play(s); strings.Contains(answer.Raw+h.log.text(), "hunter2") {
				h.Errorf("%s gave the secret away: %s", s.call, answer.Raw)
			}
		}
		h.play(
			step{call: "PUT /secrets/webhook_signing", body: `{"value": "whsec_b3du"}`, status: 204},
			step{call: "GET /signing-secret", status: 200, want: is{"value": `"whsec_b3du"`}})
	})
}
