package client

import (
	"context"
	"io"
	"net/http"
)

// inProcessTransport is an http.RoundTripper without a socket: it runs the handler, and pipes back
// what the handler writes.
type inProcessTransport struct{ handler http.Handler }

func (d inProcessTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(r.Context())
	reader, writer := io.Pipe()
	w := &pipeWriter{PipeWriter: writer, header: http.Header{}, headerWritten: make(chan struct{})}
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			aborted := recover()
			if aborted != nil && aborted != http.ErrAbortHandler { //nolint:errorlint // net/http compares it in the same way.
				panic(aborted)
			}
			w.WriteHeader(http.StatusOK)
			if aborted != nil {
				writer.CloseWithError(io.ErrUnexpectedEOF)
			}
			writer.Close()
		}()
		d.handler.ServeHTTP(w, r.WithContext(ctx))
	}()
	<-w.headerWritten
	w.response.Request = r
	w.response.Body = pipeBody{PipeReader: reader, cancel: cancel, done: done}
	return w.response, nil
}

// A pipeWriter is the handler's http.ResponseWriter. It closes headerWritten once response is set.
type pipeWriter struct {
	*io.PipeWriter
	header        http.Header
	response      *http.Response
	headerWritten chan struct{}
}

func (w *pipeWriter) Header() http.Header { return w.header }

func (w *pipeWriter) WriteHeader(status int) {
	if w.response == nil {
		w.response = &http.Response{StatusCode: status, Status: http.StatusText(status), Header: w.header.Clone(), ContentLength: -1}
		close(w.headerWritten)
	}
}

func (w *pipeWriter) Write(b []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	return w.PipeWriter.Write(b)
}

// A pipeBody is the response's body. done is closed when the handler has returned.
type pipeBody struct {
	*io.PipeReader
	cancel context.CancelFunc
	done   <-chan struct{}
}

// Close waits for the handler, so that the database can be closed next.
func (b pipeBody) Close() error {
	err := b.PipeReader.Close()
	b.cancel()
	<-b.done
	return err
}
