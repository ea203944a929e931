package flow_test

import (
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/flow"
)

func TestBuildingARequest(t *testing.T) {
	const url = "https://example.com/a"
	for keys, want := range map[string]string{
		`url: ` + url: "GET " + url,
		`url: "` + url + `?x=1#top", query: {y: [2, 3], z: null}`:            "GET " + url + "?x=1&y=2&y=3",
		`url: ` + url + `, body: {id: "${record.id}"}`:                       "POST " + url + ` application/json {"id":"t1"}`,
		`url: ` + url + `, method: put, body: hi`:                            "PUT " + url + " text/plain; charset=utf-8 hi",
		`url: ` + url + `, form: {a: b c}`:                                   "POST " + url + " application/x-www-form-urlencoded a=b+c",
		`url: ` + url + `, body: "a,b", headers: {content-type: "text/csv"}`: "POST " + url + " text/csv a,b",
	} {
		r := newFake(t, "steps: [http: {"+keys+"}]").run(t).Pause.Call.Request
		got := strings.Join([]string{r.Method, r.URL, r.Header.Get("Content-Type"), string(r.Body)}, " ")
		if strings.TrimSpace(got) != want {
			t.Errorf("%s: got %s, want %s", keys, got, want)
		}
	}
}

func TestASecretIsSentButNotShown(t *testing.T) {
	pause := newFake(t, `steps: [http: {url: "https://example.com/", query: {k: "${secret('token')}"}}]`).run(t).Pause
	call := pause.Call
	if call.Request.URL != "https://example.com/?k=s3cr3t-value" {
		t.Errorf("it sends %s", call.Request.URL)
	}
	if shown := call.URL + pause.State + call.Scrub("bad key s3cr3t-value"); strings.Contains(shown, "s3cr3t") {
		t.Errorf("it shows %s", shown)
	}
}

func TestACallKeepsItsKeyUntilItIsAnswered(t *testing.T) {
	f := newFake(t, `steps: [http: {url: "https://example.com/1"}, http: {url: "https://example.com/2"}]`)
	first := f.run(t).Pause
	again := f.resume(t, first.State, nil).Pause
	next := f.resume(t, again.State, &flow.Wake{Reply: &flow.Reply{Status: 200}}).Pause
	if a, b, c := first.Call.Request.Key, again.Call.Request.Key, next.Call.Request.Key; a == "" || a != b || a == c {
		t.Errorf("got the keys %s, %s and %s", a, b, c)
	}
}

func TestARunSavedWithoutASeedKeepsItsNumberedKeys(t *testing.T) {
	f := newFake(t, `steps: [http: {url: "https://example.com/1"}, http: {url: "https://example.com/2"}]`)
	again := f.resume(t, `{"calls":1,"hurried":0,"frames":[{"flow":"f","version":1,"stop":0,"vars":{}}]}`, nil).Pause
	next := f.resume(t, again.State, &flow.Wake{Reply: &flow.Reply{Status: 200}}).Pause
	if keys := again.Call.Request.Key + " " + next.Call.Request.Key; keys != "r1-1 r1-2" {
		t.Errorf("got the keys %s", keys)
	}
}

func TestEachVisitToAStepHasItsOwnKey(t *testing.T) {
	const email = `{email: {to: a@example.com, subject: s}}`
	for steps, want := range map[string]int{
		`[{for_each: "${[1, 1, 2, 1]}", do: [` + email + `]}]`:                                                      4,
		`[{for_each: "${[[1, 2], [1, 1], [1, 2]]}", as: inner, do: [{for_each: "${inner}", do: [` + email + `]}]}]`: 6,
		`[{set: {n: 0}}, {set: {n: "${n + 1}"}, label: top}, ` + email + `, {if: n < 3, then: [{goto: top}]}]`:      3,
	} {
		keys := map[string]bool{}
		for _, message := range newFake(t, "steps: "+steps).run(t).Emails {
			keys[message.Key] = true
		}
		if len(keys) != want {
			t.Errorf("%s: got %d keys, want %d", steps, len(keys), want)
		}
	}
}
