package api_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
)

// contracts is a CSV file in which each name is width long.
func contracts(n, width int) string {
	file := []byte("id,seats,amount,end_date,name\n")
	for i := range n {
		file = fmt.Appendf(file, "c%06d,%d,%d.50,2028-01-01,%s\n", i, n-1-i, i, strings.Repeat("x", width))
	}
	return string(file)
}

// impatient is the same database behind a server that soon gives up on a client.
// The channel is told whenever a request has been dealt with.
func (h *harness) impatient() (*httptest.Server, <-chan struct{}) {
	handler, done := api.New(h.catalog, api.Options{ClientTimeout: 200 * time.Millisecond}), make(chan struct{}, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() { done <- struct{}{} }()
		handler.ServeHTTP(w, r)
	}))
	h.Cleanup(server.Close)
	return server, done
}

// dial sends the start of a request by hand, and leaves the rest to the test.
func (h *harness) dial(server *httptest.Server, line, rest string) *net.TCPConn {
	conn, err := net.DialTCP("tcp", nil, server.Listener.Addr().(*net.TCPAddr))
	h.must(err)
	h.Cleanup(func() { conn.Close() })
	_, err = fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: morrow\r\nAuthorization: Bearer %s\r\n%s", line, h.token, rest)
	h.must(err)
	return conn
}

func TestAnUploadThatStopsLoadsNothing(t *testing.T) {
	const unfinished = "Content-Length: 100000000\r\n\r\n"
	onBoth(t, api.Options{}, func(h *harness) {
		stalled, _ := h.impatient()
		answer, _ := io.ReadAll(h.dial(stalled, "POST "+root+"/import/contract", unfinished+contracts(3000, 40)))
		if !strings.HasPrefix(string(answer), "HTTP/1.1 408") {
			h.Errorf("a stalled upload got %s", answer)
		}
		broken := h.dial(h.server, "POST "+root+"/import/contract", unfinished+contracts(3000, 40))
		h.must(broken.CloseWrite())
		if answer, _ = io.ReadAll(broken); !strings.HasPrefix(string(answer), "HTTP/1.1 400") {
			h.Errorf("half an upload got %s", answer)
		}
		h.play(counted("0"), three)
	})
}

func TestAReaderThatStallsIsDropped(t *testing.T) {
	onBoth(t, api.Options{}, func(h *harness) {
		// It has to be more than the sockets hold.
		h.play(step{call: "POST /import/contract", body: contracts(2000, 10000), status: 200})
		server, done := h.impatient()
		conn := h.dial(server, "GET "+root+"/export/contract", "\r\n")
		<-done
		if answer, _ := io.ReadAll(conn); strings.HasSuffix(string(answer), "\r\n0\r\n\r\n") {
			h.Error("the answer has a proper end")
		}
	})
}

func TestAnExportThatFailsMidwayIsAFailure(t *testing.T) {
	onBoth(t, api.Options{}, func(h *harness) {
		h.play(step{call: "POST /import/contract", body: contracts(3000, 1), status: 200})
		// The last record has no seats.
		const where = "10 / row.seats > 0"
		response, err := h.server.Client().Do(h.request("GET /export/contract?where="+where, nil))
		h.must(err)
		defer response.Body.Close()
		if lines, err := io.ReadAll(response.Body); err == nil || !strings.Contains(string(lines), "\n{\""+api.ErrorKey+"\":{") {
			h.Errorf("got the error %v after …%s", err, lines[max(len(lines)-200, 0):])
		}
		remote, err := client.Remote(h.server.URL, h.token, "production")
		h.must(err)
		for _, c := range []*client.Client{remote, client.InProcess(h.api.As(""), "production")} {
			if n, err := drain(h.Context(), c, where); n == 0 || err == nil || !strings.Contains(err.Error(), "zero") {
				h.Errorf("a client got %d records and the error %v", n, err)
			}
		}
	})
}

func drain(ctx context.Context, c *client.Client, where string) (n int, err error) {
	export, err := c.Export(ctx, "contract", map[string]string{"where": where})
	if err != nil {
		return 0, err
	}
	defer export.Close()
	err = export.Each(func(string) error {
		n++
		return nil
	})
	return n, err
}

func TestExportsLeaveRoomForTheRest(t *testing.T) {
	onBoth(t, api.Options{ClientTimeout: 200 * time.Millisecond}, func(h *harness) {
		h.play(three)
		// Inside the process, an export lasts until it is read.
		c := client.InProcess(h.api.As(""), "production")
		var last *client.Export
		for range 4 {
			export, err := c.Export(h.Context(), "contract", nil)
			h.must(err)
			defer export.Close()
			last = export
		}
		h.play(step{call: "GET /export/contract", status: 503, has: "4 exports"}, counted("3"))
		h.must(last.Close())
		h.play(step{call: "GET /export/contract", status: 200})
	})
}
