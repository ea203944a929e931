package client

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// An Export is a stream of records that is being received.
type Export struct {
	Fields, Types []string

	body io.ReadCloser
}

// Export starts to stream an object's records. The caller closes it.
func (c *Client) Export(ctx context.Context, object string, query map[string]string) (*Export, error) {
	return c.stream(ctx, query, "export", object)
}

// Query starts to stream the rows of a saved query. The caller closes it.
func (c *Client) Query(ctx context.Context, name string, inputs map[string]value.Value) (*Export, error) {
	return c.stream(ctx, map[string]string{"inputs": value.NewMap(inputs).JSON()}, "queries", name, "rows")
}

func (c *Client) stream(ctx context.Context, query map[string]string, path ...string) (*Export, error) {
	response, err := c.send(ctx, Request{Method: http.MethodGet, Path: path, Query: query})
	if err != nil {
		return nil, err
	}
	fields := response.Header.Get(api.FieldsHeader)
	if fields == "" {
		return nil, errors.Join(errors.New("the server did not answer as Morrow would"), response.Body.Close())
	}
	return &Export{
		Fields: strings.Split(fields, ","),
		Types:  strings.Split(response.Header.Get(api.TypesHeader), ","),
		body:   response.Body,
	}, nil
}

// Each calls fn with every record, as a JSON object.
func (e *Export) Each(fn func(record string) error) error {
	lines := bufio.NewReaderSize(e.body, 64<<10)
	for {
		line, err := lines.ReadString('\n')
		switch {
		case errors.Is(err, io.EOF) && line == "":
			return nil
		case err != nil:
			return fmt.Errorf("the list was cut short: %w", err)
		case strings.HasPrefix(line, `{"`+api.ErrorKey+`":`):
			var last map[string]*api.Problem
			if err = json.Unmarshal([]byte(line), &last); err == nil {
				err = last[api.ErrorKey]
			}
			return fmt.Errorf("the list was cut short: %w", err)
		}
		if err := fn(line[:len(line)-1]); err != nil {
			return err
		}
	}
}

// Close ends the export, read or not.
func (e *Export) Close() error { return e.body.Close() }
