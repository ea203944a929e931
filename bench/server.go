package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"
)

var httpClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: apiClients}}

// A server is a running morrow serve.
type server struct {
	api, token string
	pid        int
	// peakBytes can be called once.
	peakBytes func() int64
}

// serve starts a server that lasts as long as the fixture.
func (f *fixture) serve(ctx context.Context, flags ...string) (*server, error) {
	token, _, err := f.command(ctx, "token", "create")
	if err != nil {
		return nil, err
	}
	cmd := f.process(ctx, append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...)
	messages, err := cmd.StderrPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	f.cleanups = append(f.cleanups, func() error {
		// Its database is about to go, so it need not stop cleanly.
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		return nil
	})
	var output []string
	lines := bufio.NewScanner(messages)
	for lines.Scan() {
		if address, ok := strings.CutPrefix(lines.Text(), "Listening on "); ok {
			go func() { _, _ = io.Copy(os.Stderr, messages) }()
			pid := cmd.Process.Pid
			return &server{api: address + "/api/v1/production/", token: token, pid: pid, peakBytes: watchMemory(pid)}, nil
		}
		output = append(output, lines.Text())
	}
	return nil, errors.New("morrow serve: " + strings.Join(output, "\n"))
}

// An answer has the keys that are of use here, from any route.
type answer struct {
	Count    int    `json:"count"`
	Status   string `json:"status"`
	Reminded bool   `json:"reminded"`
	Records  []struct {
		ID string `json:"id"`
	} `json:"records"`
}

func (s *server) call(ctx context.Context, method, path, body string) (a answer, err error) {
	status, content, err := s.send(ctx, method, path, body)
	if err != nil || status == http.StatusCreated {
		return a, err
	}
	return a, json.Unmarshal(content, &a)
}

func (s *server) send(ctx context.Context, method, path, body string) (status int, content []byte, err error) {
	request, err := http.NewRequestWithContext(ctx, method, s.api+path, strings.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	request.Header.Set("Authorization", "Bearer "+s.token)
	response, err := httpClient.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	content, err = io.ReadAll(response.Body)
	if err != nil || response.StatusCode > http.StatusCreated {
		err = errors.Join(fmt.Errorf("%s %s: %s: %s", method, path, response.Status, content), err)
	}
	return response.StatusCode, content, err
}

// poll reads a path, with a pause between, until the answer is the one hoped for.
func (s *server) poll(ctx context.Context, path string, pause time.Duration, done func(answer) bool) error {
	for {
		if a, err := s.call(ctx, http.MethodGet, path, ""); err != nil || done(a) {
			return err
		}
		<-time.After(pause)
	}
}

// idlePercent watches the server for a while, and returns the share of one core that it used.
func (s *server) idlePercent(ctx context.Context, window time.Duration) (float64, error) {
	before, start := cpuTime(s.pid), time.Now()
	select {
	case <-ctx.Done():
		return 0, ctx.Err()
	case <-time.After(window):
		return 100 * (cpuTime(s.pid) - before).Seconds() / time.Since(start).Seconds(), nil
	}
}
