package api

import (
	"bytes"
	"io"
	"strings"
	"sync/atomic"
	"testing"
)

func TestWebhookBodiesShareABudget(t *testing.T) {
	var total atomic.Int64
	largest := make([]byte, maxHookBytes)
	receive := func(size int) (*chargedBody, error) {
		body := &chargedBody{body: bytes.NewReader(largest[:size]), total: &total}
		_, err := io.Copy(io.Discard, body)
		return body, err
	}
	var held []*chargedBody
	for range allHookBytes / maxHookBytes {
		body, err := receive(maxHookBytes)
		if err != nil {
			t.Fatal(err)
		}
		held = append(held, body)
	}
	refused, err := receive(maxHookBytes)
	if err == nil || !strings.Contains(err.Error(), "send it again") {
		t.Errorf("a large body over the budget got %v", err)
	}
	if _, err := receive(freeHookBytes); err != nil {
		t.Errorf("a small body got %v", err)
	}
	for _, body := range append(held, refused) {
		body.release()
	}
	if left := total.Load(); left != 0 {
		t.Errorf("%d bytes are still charged", left)
	}
}
