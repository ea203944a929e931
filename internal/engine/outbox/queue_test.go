package outbox

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestWhichCallsShareARequest(t *testing.T) {
	call := func(batch int, request string) string {
		return fmt.Sprintf(`{"batch": %d, "request": {%s}}`, batch, request)
	}
	a, b := call(3, `"url": "a"`), call(3, `"url": "b"`)
	half := call(3, `"body": "`+strings.Repeat("AAAA", mostBatchBytes/5)+`"`)
	for name, c := range map[string]struct {
		calls []string
		want  []int
	}{
		"calls that are not batched": {[]string{call(0, ""), call(0, "")}, []int{1, 1}},
		"more than a batch":          {[]string{a, a, a, a}, []int{3, 1}},
		"two URLs, mixed":            {[]string{a, b, a, b, a}, []int{3, 2}},
		"other batch sizes":          {[]string{call(2, ""), call(5, ""), call(5, ""), call(0, "")}, []int{1, 2, 1}},
		"other headers":              {[]string{call(3, `"header": {"A": ["1"]}`), call(3, `"header": {"A": ["2"]}`)}, []int{1, 1}},
		"other secrets":              {[]string{`{"batch": 3, "secrets": ["x"]}`, `{"batch": 3}`}, []int{1, 1}},
		"large bodies":               {[]string{half, half}, []int{1, 1}},
	} {
		q := newQueue(1)
		for _, payload := range c.calls {
			next := attemptOf(payload)
			next.prepareToShare()
			q.waiting = append(q.waiting, next)
		}
		var got []int
		for len(q.waiting) > 0 {
			got = append(got, len(q.takeGroup()))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: the requests have %v calls, want %v", name, got, c.want)
		}
	}
}

func TestConcurrencyGrowsAndFalls(t *testing.T) {
	c := newConcurrency()
	expect := func(when string, want int) {
		t.Helper()
		if got := int(c.limit); got != want {
			t.Fatalf("%s, the limit is %d, want %d", when, got, want)
		}
	}
	round := func() {
		for range int(c.limit) + min(c.falls, 1) {
			c.keptUp()
		}
	}
	round()
	expect("after a round of quick answers", 32)
	for range 32 {
		c.overloaded(0)
	}
	expect("after a round of refusals", 16)
	round()
	expect("after the next good round", 17)
	for range 10 {
		c.overloaded(c.falls)
	}
	expect("after many rounds of refusals", 1)
	for range 1000 {
		round()
	}
	expect("in the end", mostConcurrency)
}

func TestHowManyRequestsALaneMayHave(t *testing.T) {
	for name, c := range map[string]struct {
		concurrency
		// others are in flight from another lane.
		others, want int
	}{
		"alone":                                 {concurrency{limit: 16}, 0, 16},
		"beside a lane that hangs":              {concurrency{limit: 16}, 16, 8},
		"at an overloaded host":                 {concurrency{limit: 1}, 16, 1},
		"with a setting":                        {concurrency{most: 4, callers: 1}, 0, 4},
		"with a setting and another flow":       {concurrency{most: 4, callers: 2}, 0, 3},
		"with a setting and many flows":         {concurrency{most: 200, callers: 50}, 0, 190},
		"with a setting and a lane that hangs":  {concurrency{most: 4, callers: 2}, 3, 1},
		"with a setting and a lane that shares": {concurrency{most: 4, callers: 2}, 2, 2},
		"with a setting of one":                 {concurrency{most: 1, callers: 2}, 0, 1},
	} {
		own := 0
		for c.allows(own, load{inFlight: own + c.others, lanesInFlight: min(own, 1) + min(c.others, 1), lanes: 1 + min(c.others, 1)}) {
			own++
		}
		if own != c.want {
			t.Errorf("%s: %d, want %d", name, own, c.want)
		}
	}
}
