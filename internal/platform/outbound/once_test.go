package outbound

import (
	"bytes"
	"crypto/tls"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/net/http2"
	"golang.org/x/net/http2/hpack"
)

// withAndWithoutBody are the requests that the transport would repeat in different ways.
var withAndWithoutBody = []Request{
	{Method: "POST", Key: "k", Body: []byte("{}")}, {Method: "POST", Key: "k"}, {Method: "DELETE", Key: "k"}, {Method: "GET"},
}

func trust(c *Client, server *httptest.Server) {
	c.transport.TLSClientConfig.RootCAs = server.Client().Transport.(*http.Transport).TLSClientConfig.RootCAs
}

func TestARequestThatTheServerHasReadIsNotRepeated(t *testing.T) {
	const idle = 4
	for name, start := range map[string]func(http.Handler) *httptest.Server{"http": httptest.NewServer, "https": httptest.NewTLSServer} {
		for _, r := range withAndWithoutBody {
			var arrivals atomic.Int64
			var together sync.WaitGroup
			together.Add(idle)
			server := start(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/warm" {
					together.Done()
					together.Wait()
					return
				}
				_, _ = io.Copy(io.Discard, r.Body)
				arrivals.Add(1)
				panic(http.ErrAbortHandler)
			}))
			c := newClient(t, "loopback")
			if name == "https" {
				trust(c, server)
			}
			var warming sync.WaitGroup
			for range idle {
				warming.Go(func() { _, _ = c.Do(t.Context(), Request{URL: server.URL + "/warm"}, "", now) })
			}
			warming.Wait()

			r.URL = server.URL
			_, err := c.Do(t.Context(), r, "", now)
			server.Close()
			if err == nil || Permanent(err) || arrivals.Load() != 1 {
				t.Errorf("%s %s with %d bytes arrived %d times, and gave %v", name, r.Method, len(r.Body), arrivals.Load(), err)
			}
		}
	}
}

func TestAnIdleConnectionThatIsClosedCostsNoAttempt(t *testing.T) {
	var arrivals atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { arrivals.Add(1) }))
	defer server.Close()
	c := newClient(t, "loopback")
	for _, r := range withAndWithoutBody {
		r.URL = server.URL
		must(c.Do(t.Context(), r, "", now))
		arrivals.Store(0)
		// The connection ends at the worst moment, just after the transport has picked it.
		closed := false
		ctx := httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{GotConn: func(info httptrace.GotConnInfo) {
			if info.Reused && !closed {
				closed = true
				_ = info.Conn.Close()
			}
		}})
		if _, err := c.Do(ctx, r, "", now); err != nil || arrivals.Load() != 1 {
			t.Errorf("%s with %d bytes arrived %d times, and gave %v", r.Method, len(r.Body), arrivals.Load(), err)
		}
	}
}

// serveHTTP2 refuses the first request in some way, and answers the others.
func serveHTTP2(t *testing.T, arrivals *atomic.Int64, refuse func(*http2.Framer, uint32) error) *httptest.Server {
	server := httptest.NewUnstartedServer(nil)
	server.EnableHTTP2 = true
	server.Config.TLSNextProto = map[string]func(*http.Server, *tls.Conn, http.Handler){"h2": func(_ *http.Server, conn *tls.Conn, _ http.Handler) {
		_, _ = io.ReadFull(conn, make([]byte, len(http2.ClientPreface)))
		framer := http2.NewFramer(conn, conn)
		err := framer.WriteSettings()
		for err == nil {
			var frame http2.Frame
			frame, err = framer.ReadFrame()
			headers, ok := frame.(*http2.HeadersFrame)
			switch {
			case !ok:
			case arrivals.Add(1) == 1:
				err = refuse(framer, headers.StreamID)
			default:
				var block bytes.Buffer
				_ = hpack.NewEncoder(&block).WriteField(hpack.HeaderField{Name: ":status", Value: "200"})
				err = framer.WriteHeaders(http2.HeadersFrameParam{StreamID: headers.StreamID, BlockFragment: block.Bytes(), EndHeaders: true, EndStream: true})
			}
		}
	}}
	server.StartTLS()
	t.Cleanup(server.Close)
	return server
}

func TestHTTP2RepeatsOnlyWhatTheServerHasNotActedOn(t *testing.T) {
	reset := func(code http2.ErrCode) func(*http2.Framer, uint32) error {
		return func(f *http2.Framer, stream uint32) error { return f.WriteRSTStream(stream, code) }
	}
	for name, c := range map[string]struct {
		refuse   func(*http2.Framer, uint32) error
		repeated bool
	}{
		"PROTOCOL_ERROR": {refuse: reset(http2.ErrCodeProtocol)},
		"INTERNAL_ERROR": {refuse: reset(http2.ErrCodeInternal)},
		"a hang-up":      {refuse: func(*http2.Framer, uint32) error { return io.EOF }},
		"REFUSED_STREAM": {refuse: reset(http2.ErrCodeRefusedStream), repeated: true},
		"GOAWAY":         {refuse: func(f *http2.Framer, _ uint32) error { return f.WriteGoAway(0, http2.ErrCodeNo, nil) }, repeated: true},
	} {
		for _, r := range withAndWithoutBody {
			var arrivals atomic.Int64
			server := serveHTTP2(t, &arrivals, c.refuse)
			client := newClient(t, "loopback")
			trust(client, server)
			r.URL = server.URL
			_, err := client.Do(t.Context(), r, "", now)
			if succeeded := err == nil; succeeded != c.repeated || (arrivals.Load() == 2) != c.repeated || arrivals.Load() == 0 {
				t.Errorf("after %s, %s with %d bytes arrived %d times, and gave %v", name, r.Method, len(r.Body), arrivals.Load(), err)
			}
			server.CloseClientConnections()
		}
	}
}
