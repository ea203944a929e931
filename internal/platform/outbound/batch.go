package outbound

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// A batched call and its answer are:
//
//	{"calls": [{"key": "…", "body": …}]}
//	{"results": [{"key": "…", "status": 422, "headers": {"name": "value"}, "body": …}]}

type batchAnswer struct {
	Results []batchResult `json:"results"`
}

type batchResult struct {
	Key     string            `json:"key"`
	Status  int               `json:"status"`
	Headers map[string]string `json:"headers,omitempty"`
	Body    json.RawMessage   `json:"body,omitempty"`
}

// Batch makes one request of several that differ only in their keys and bodies.
// Its own key comes from its body, so one key never goes with two bodies.
func Batch(requests []Request) Request {
	body := []byte(`{"calls":[`)
	for i, r := range requests {
		if i > 0 {
			body = append(body, ',')
		}
		body = append(append(body, `{"key":`...), quoted(r.Key)...)
		body = append(append(body, `,"body":`...), asJSON(r.Body)...)
		body = append(body, '}')
	}
	body = append(body, "]}"...)
	digest := sha256.Sum256(body)

	batch := requests[0]
	batch.Body = body
	batch.Key = "batch-" + hex.EncodeToString(digest[:16])
	batch.Batched = requests
	return batch
}

func quoted(text string) []byte {
	encoded, _ := json.Marshal(text) // Text always marshals.
	return encoded
}

// asJSON returns a body that is JSON as it is, and any other as a JSON string.
func asJSON(body []byte) []byte {
	if json.Valid(body) {
		return body
	}
	return quoted(string(body))
}

// sharedBody is how much of the body of a refusal is kept for each request of the batch.
const sharedBody = 4 << 10

// SplitAnswer returns an answer for each request of a batch. One that the results leave out has
// the status of the whole. Results that cannot be understood are an error, since they may name failures.
func SplitAnswer(batch Request, whole Response) ([]Response, error) {
	rest := Response{Status: whole.Status}
	var results []batchResult
	if whole.Status/100 == 2 {
		var err error
		if results, err = readResults(whole); err != nil {
			return nil, err
		}
	} else {
		rest.Header = whole.Header
		rest.Body = whole.Body[:min(len(whole.Body), sharedBody)]
	}
	answers := make([]Response, len(batch.Batched))
	unanswered := make(map[string][]int, len(results))
	for i, r := range batch.Batched {
		answers[i] = rest
		if len(results) > 0 {
			unanswered[r.Key] = append(unanswered[r.Key], i)
		}
	}
	for n, result := range results {
		if unanswered[result.Key] == nil {
			return nil, fmt.Errorf("result %d of the answer has a key that was not sent, or that an earlier result has", n+1)
		}
		if result.Status < 200 || result.Status > 599 {
			return nil, fmt.Errorf("result %d of the answer needs a status from 200 to 599", n+1)
		}
		for _, i := range unanswered[result.Key] {
			answers[i] = result.response()
		}
		delete(unanswered, result.Key)
	}
	return answers, nil
}

// readResults returns none for plain text, such as OK.
func readResults(whole Response) ([]batchResult, error) {
	body := bytes.TrimLeft(whole.Body, "\ufeff \t\r\n")
	if len(body) == 0 {
		return nil, nil
	}
	// A warning that a server prints before its JSON must not hide the failures in that.
	isBroken := !json.Valid(body) && (strings.Contains(whole.Header.Get("Content-Type"), "json") || bytes.Contains(body, []byte(`"results"`)))
	// A web page is from something in the receiver's place, such as a login screen.
	isPage := body[0] == '<'
	if body[0] != '{' && body[0] != '[' && !isBroken && !isPage {
		return nil, nil
	}
	var answer batchAnswer
	// The library's error is not passed on, since it may quote the answer.
	if json.Unmarshal(body, &answer) != nil {
		return nil, errors.New(`the answer to a batched call must look like {"results": [{"key": "…", "status": 422}]}`)
	}
	return answer.Results, nil
}

func (r batchResult) response() Response {
	response := Response{Status: r.Status, Header: http.Header{}, Body: r.Body}
	for name, text := range r.Headers {
		response.Header.Set(name, text)
	}
	return response
}

// JoinAnswers is the inverse of SplitAnswer, for whatever stands in for a receiver.
func JoinAnswers(batch Request, answers []Response) Response {
	var joined batchAnswer
	for i, answer := range answers {
		result := batchResult{Key: batch.Batched[i].Key, Status: answer.Status, Headers: map[string]string{}}
		if len(answer.Body) > 0 {
			result.Body = asJSON(answer.Body)
		}
		for name := range answer.Header {
			result.Headers[name] = answer.Header.Get(name)
		}
		joined.Results = append(joined.Results, result)
	}
	body, _ := json.Marshal(joined) // Its bodies are valid JSON.
	return Response{Status: http.StatusOK, Body: body}
}
