package outbound

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func batchOf(bodies ...string) Request {
	requests := make([]Request, len(bodies))
	for i, body := range bodies {
		requests[i] = Request{Method: "POST", URL: "https://example.com/", Key: string(rune('a' + i)), Body: []byte(body)}
	}
	return Batch(requests)
}

func TestTheBodyAndKeyOfABatch(t *testing.T) {
	batch := batchOf(`{"n":1}`, `null`, `"}],"calls":[`)
	if want := `{"calls":[{"key":"a","body":{"n":1}},{"key":"b","body":null},{"key":"c","body":"\"}],\"calls\":["}]}`; string(batch.Body) != want {
		t.Errorf("got %s", batch.Body)
	}
	if key := batchOf("1", "2").Key; key != batchOf("1", "2").Key || key == batchOf("1", "3").Key {
		t.Error("two batches have the same key just if they have the same body")
	}
}

func TestTheAnswerToABatch(t *testing.T) {
	for _, c := range []struct {
		status     int
		body, want string
	}{
		{204, ``, `204, 204`},
		{200, `OK`, `200, 200`},
		{200, `{"received": 2}`, `200, 200`},
		{207, `{"results": [{"key": "b", "status": 422, "body": {"why": 1}}]}`, `207, 422 {"why": 1}`},
		{200, `{"results": [{"key": "a", "status": 429, "headers": {"retry-after": "60"}}]}`, `429 1m0s, 200`},
		{503, `busy`, `503 busy, 503 busy`},
		{200, `{"results": [{"key": "z", "status": 422}]}`, `result 1 of the answer has a key that was not sent`},
		{200, `{"results": [{"key": "a", "status": 200}, {"key": "a", "status": 422}]}`, `result 2 of the answer has a key`},
		{200, `{"results": [{"key": "a", "error": "no"}]}`, `result 1 of the answer needs a status`},
		{200, `<!doctype html><title>Sign in</title>`, `the answer to a batched call must look like`},
		{200, `Warning: deprecated {"results": []}`, `the answer to a batched call must look like`},
		{200, `{"results": {"a": 422}}`, `the answer to a batched call must look like`},
		{200, `[{"key": "a", "status": 422}]`, `the answer to a batched call must look like`},
		{200, `{"results": [{"key": "a", "sta`, `the answer to a batched call must look like`},
	} {
		answers, err := SplitAnswer(batchOf("1", "2"), Response{Status: c.status, Body: []byte(c.body)})
		var parts []string
		for _, a := range answers {
			wait := strings.TrimPrefix(a.RetryAfter(now).String(), "0s")
			parts = append(parts, strings.TrimSpace(fmt.Sprintf("%d %s%s", a.Status, a.Body, wait)))
		}
		if got := strings.Join(parts, ", "); got != c.want && (err == nil || !strings.HasPrefix(err.Error(), c.want)) {
			t.Errorf("%d %s: got %s, %v; want %s", c.status, c.body, got, err, c.want)
		}
	}
}

func FuzzBatch(f *testing.F) {
	f.Add(`{"n": 1}`, `{"results": [{"key": "a", "status": 422}]}`)
	f.Add("\xff\"", `[`)
	f.Fuzz(func(t *testing.T, body, answer string) {
		batch := batchOf(body, "2")
		var sent struct{ Calls []struct{ Key string } }
		// A body that is nested as deeply as JSON may be is too deep inside a batch.
		if err := json.Unmarshal(batch.Body, &sent); len(body) < 10_000 && (err != nil || len(sent.Calls) != 2 || sent.Calls[1].Key != "b") {
			t.Errorf("the batch is %s: %v", batch.Body, err)
		}
		answers, err := SplitAnswer(batch, Response{Status: http.StatusOK, Body: []byte(answer)})
		if err == nil && (len(answers) != 2 || answers[0].Status < 200 || answers[1].Status < 200) {
			t.Errorf("got %v", answers)
		}
	})
}
