package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/morrow-engine/morrow/internal/api"
)

// Download writes the file that a firing exported.
func (c *Client) Download(ctx context.Context, firing string, w io.Writer) error {
	response, err := c.send(ctx, Request{Method: http.MethodGet, Path: []string{"firings", firing, "export"}})
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.Header.Get("Content-Type") != api.CSVType {
		return errors.New("the server did not answer as Morrow would")
	}
	if _, err := io.Copy(w, response.Body); err != nil {
		return fmt.Errorf("the file was cut short: %w", err)
	}
	return nil
}
