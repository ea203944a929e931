package client

import (
	"context"
	"io"
	"net/http"
)

// direct is a transport with no socket: it runs the handler, and pipes back what that writes.
type direct struct{ handler http.Handler }

func (d direct) RoundTrip(r *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(r.Context())
	reader, writer := io.Pipe()
	w := &pipeWriter{PipeWriter: writer, header: http.Header{}, begun: make(chan struct{})}
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			aborted := recover()
			if aborted != nil && aborted != http.ErrAbortHandler { //nolint:errorlint // net/http compares it in the same way.
				panic(aborted)
			}
			if w.WriteHeader(http.StatusOK); aborted != nil {
				writer.CloseWithError(io.ErrUnexpectedEOF)
			}
			writer.Close()
		}()
		d.handler.ServeHTTP(w, r.WithContext(ctx))
	}()
	<-w.begun
	w.response.Request, w.response.Body = r, pipeBody{reader, cancel, done}
	return w.response, nil
}

type pipeWriter struct {
	*io.PipeWriter
	header   http.Header
	response *http.Response
	begun    chan struct{}
}

func (w *pipeWriter) Header() http.Header { return w.header }

func (w *pipeWriter) WriteHeader(status int) {
	if w.response == nil {
		w.response = &http.Response{StatusCode: status, Status: http.StatusText(status), Header: w.header.Clone(), ContentLength: -1}
		close(w.begun)
	}
}

func (w *pipeWriter) Write(b []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	return w.PipeWriter.Write(b)
}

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
