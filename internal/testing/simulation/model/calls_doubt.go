package model

import (
	"net/http"
	"slices"
)

// A doubt says whether a call that has not succeeded may have taken effect. While there is any, retries repeat its request.
type doubt int

const (
	noDoubt doubt = iota
	// doubtAfter503 gives way to a deploy that changes the step.
	doubtAfter503
	fullDoubt
)

// isRetried reports whether a status that fails the step has it tried again.
func isRetried(status int, earlier doubt, hasRetryAfter bool) bool {
	passes := slices.Contains([]int{http.StatusRequestTimeout, http.StatusTooEarly, http.StatusTooManyRequests}, status)
	return passes || status/100 == 5 || hasRetryAfter || status == http.StatusConflict && earlier != noDoubt
}

// doubtAfter returns the doubt once a request has been answered with a status that fails the step.
func doubtAfter(method string, status int, earlier doubt, retried bool) doubt {
	switch {
	case method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions:
		return noDoubt
	case status == http.StatusServiceUnavailable:
		return max(earlier, doubtAfter503)
	case slices.Contains([]int{401, 403, 404, 407, 501, 505}, status):
		return earlier
	case status/100 == 5, status == http.StatusRequestTimeout, status == http.StatusConflict && retried:
		return fullDoubt
	case status/100 == 4 && !retried:
		return noDoubt
	default:
		return earlier
	}
}
