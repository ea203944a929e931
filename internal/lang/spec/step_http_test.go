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
		"batch":           {get + "body: x, batch: ‸1001}\n" + get + "form: {a: b}, batch: ‸5}\n" + get + "method: PUT, body: x, batch: ‸5}", "1 to 1000 | needs a body | is a POST"},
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

func TestHostRefusals(t *testing.T) {
	testRefusals(t, "kind: settings\nhosts:\n", map[string]refusal{
		"not a host":  {"  ‸https://a.test: {}\n  ‸a.test/x: {}\n  ‸'*.test': {}\n  ‸me@a.test: {}", "whole name | whole name | whole name | whole name"},
		"port":        {"  ‸a.test:70000: {}", "1 to 65535"},
		"twice":       {"  a.test: {}\n  ‸A.test: {}", "twice"},
		"concurrency": {"  a.test: {concurrency: ‸0}", "1 to 1000"},
		"rate":        {"  a.test: {rate: ‸quick}", "not a rate"},
	})
}

func TestTheLimitsOfAHost(t *testing.T) {
	_, p := mustLoad(t, "kind: settings\nhosts: {A.test: {concurrency: 1}, 'a.test:08080': {concurrency: 2}, '[::1]': {concurrency: 3}}")
	for hostPort, want := range map[string]int{"a.test:443": 1, "a.test:8080": 2, "[::1]:80": 3, "b.a.test:443": 0, "action a.test": 0} {
		if host, named := p.Settings.Host(hostPort); host.Concurrency != want || named != (want > 0) {
			t.Errorf("%s has the concurrency %d, want %d", hostPort, host.Concurrency, want)
		}
	}
}
