package spec

import (
	"slices"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

func TestHTTPRefusals(t *testing.T) {
	const get = "- http: {url: 'https://a.test', "
	testRefusals(t, onOrder+"steps:\n", map[string]refusal{
		"no url":          {"- http: ‸{method: GET}", `needs the key "url"`},
		"not a mapping":   {"- {http: ‸'https://a.test', as: x}\n- fail: ${x.status}", "as a mapping"},
		"bad urls":        {"- http: {url: ‸ftp://a.test}\n- http: {url: ‸'https://'}\n- http: {url: ‸'a.test/${record}'}", "not a URL | not a URL | not a URL"},
		"method":          {get + "method: ‸POTS}", `did you mean "POST"`},
		"body and form":   {get + "body: x, form: ‸{a: b}}", "not both"},
		"nested form":     {get + "form: {a: ‸{b: c}}}", "expected text"},
		"headers":         {get + "headers: {‸a b: c, A: x, ‸a: y}}", "name of a header | twice"},
		"not a map":       {get + "query: ‸'${record.code}'}", "map is needed"},
		"long timeout":    {get + "timeout: ‸301 seconds}\n" + get + "timeout: ‸1 day}", "5 minutes | 5 minutes"},
		"accept":          {get + "accept: [404, ‸99]}", "200 to 599"},
		"secret after it": {"- http: {url: '${secret(\"u\")}'}\n  on_error: [fail: '${‸secret(\"u\")}']", "only be used in an http step"},
	})
}

func TestRequestsAreBuilt(t *testing.T) {
	_, p := mustLoad(t, onOrder+`retry: [1 hour]
steps:
  - http: {url: "https://a.test/${record.code}", query: {n: 007, tags: "${record.account.tags}"}}
  - http:
      url: https://a.test
      headers: {Authorization: 'Bearer ${secret("key")}'}
      body: {order: "${record}"}
      timeout: 5 minutes
      accept: 409
    retry: []
    as: answer
  - http: {method: put, url: "https://a.test", body: "${answer.headers.etag} ${answer.body.x} ${answer.status + 1}"}
`)
	request := func(i int) *HTTP { return p.Flows["f"].Body.Steps[i].Action.(*HTTP) }
	get, post, put := request(0), request(1), request(2)
	query := get.Query.Type().Fields
	wantAll(t, map[string]bool{
		"method":  get.Method.Source() == `"GET"` && post.Method.Source() == `"POST"` && put.Method.Source() == `"PUT"`,
		"query":   query["n"].Kind == value.Text && query["tags"].Kind == value.List && post.Query == nil,
		"body":    get.Body == nil && post.Body.Type().Kind == value.JSON && put.Body.Type().Kind == value.Text,
		"secrets": post.Headers.UsesSecrets() && !post.Body.UsesSecrets(),
		"timeout": get.Timeout == 30*time.Second && post.Timeout == 5*time.Minute,
		"accept":  slices.Equal(post.Accept, []int{409}),
		"retry":   len(get.Retry) == 1 && len(post.Retry) == 0,
		"as":      get.As == NoSlot && post.As != NoSlot,
	})
}
