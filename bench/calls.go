package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/tabwriter"
	"time"
)

// The job of -calls: a timer is due for each of n contracts. Read the contract,
// check its status, and post it to a receiver on loopback.

const (
	// callsAtOnce is River's workers, and Morrow's concurrency where that is set.
	callsAtOnce = 200
	callBatch   = 100
	slowAnswer  = 50 * time.Millisecond
)

// A callCase is one row of the table of -calls.
type callCase struct {
	name, about string
	// delay is how long the receiver takes to answer.
	delay time.Duration
	// concurrency and batch are Morrow's, or 0 to leave them out.
	concurrency, batch int
}

var callCases = []callCase{
	{name: "river", about: "200 workers"},
	{name: morrow, about: "single calls"},
	{name: morrow, about: "batch: 100", batch: callBatch},
	{name: "river", about: "200 workers", delay: slowAnswer},
	{name: morrow, about: "single calls", delay: slowAnswer},
	{name: morrow, about: "concurrency: 200", delay: slowAnswer, concurrency: callsAtOnce},
	{name: morrow, about: "batch: 100", delay: slowAnswer, batch: callBatch},
}

// runCalls measures each case on each chosen database. River is measured only on PostgreSQL.
func (p plan) runCalls(ctx context.Context, chosen []contender, w, progress io.Writer) error {
	var contenders []contender
	var delays []time.Duration
	for _, database := range []string{postgres, sqlite} {
		for _, c := range callCases {
			isChosen := slices.ContainsFunc(chosen, func(other contender) bool { return other.name == c.name && other.database == database })
			if isChosen && (c.name == morrow || database == postgres) {
				contenders = append(contenders, contender{database: database, name: c.name, about: c.about, tuning: poolTuning{size: 16}, run: c.run})
				delays = append(delays, c.delay)
			}
		}
	}
	rows, err := p.measureAll(ctx, contenders, progress)
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "%d timers due that each post a contract, median of %d, on %s\n\n", p.n, p.runs, machine())
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "database\treceiver takes\tcontender\thow\t  jobs/s\t÷ River\tpeak memory")
	for i, r := range rows {
		ratio := "-"
		for j, peer := range rows {
			if peer.name != morrow && peer.database == r.database && delays[j] == delays[i] {
				ratio = fmt.Sprintf("%.2f", peer.medianSeconds()/r.medianSeconds())
			}
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%8.0f\t%7s\t%11s\n",
			r.database, delays[i], r.name, r.about, float64(p.n)/r.medianSeconds(), ratio, r.peakMemory())
	}
	return table.Flush()
}

func (c callCase) run(ctx context.Context, f *fixture) (r result, err error) {
	receiver := &contractReceiver{delay: c.delay, batched: c.batch > 0, seen: map[string]int{}}
	server := httptest.NewServer(receiver)
	defer server.Close()
	if c.name == morrow {
		r, err = c.runMorrow(ctx, f, server.URL)
	} else {
		r, err = riverPeer{workers: callsAtOnce, cooldown: 10 * time.Millisecond, work: posting(server.URL)}.drain(ctx, f)
	}
	if err != nil {
		return r, err
	}
	return r, receiver.verify(f.n)
}

// prepare arms the timers, and returns the command that makes their calls.
func (c callCase) prepare(ctx context.Context, f *fixture, url string) (command []string, err error) {
	text, err := readProject("objects", "calls")
	if err != nil {
		return nil, err
	}
	text = bytes.Replace(text, []byte("RECEIVER"), []byte(url), 1)
	if c.batch > 0 {
		text = fmt.Appendf(text, "          batch: %d\n", c.batch)
	}
	if c.concurrency > 0 {
		text = fmt.Appendf(text, "---\n{kind: settings, hosts: {127.0.0.1: {concurrency: %d}}}\n", c.concurrency)
	}
	if err := f.applyText(ctx, text); err != nil {
		return nil, err
	}
	if err := f.importContracts(ctx, yesterday()); err != nil {
		return nil, err
	}
	key, err := f.write("unused", nil)
	return slices.Concat(work, []string{"--allow-http", "loopback", "--key-file", key + ".key"}), err
}

func (c callCase) runMorrow(ctx context.Context, f *fixture, url string) (result, error) {
	command, err := c.prepare(ctx, f, url)
	if err != nil {
		return result{}, err
	}
	r, err := f.timeCommands(ctx, command)
	if err != nil {
		return r, err
	}
	return r, f.expectListed(ctx, f.n, "morrow.runs", "--where", `row.status == "completed"`)
}

// studyBacklog queues n batched calls while sending is off, and then lets them all go.
func studyBacklog(ctx context.Context, f *fixture) (result, error) {
	receiver := &contractReceiver{batched: true, seen: map[string]int{}}
	server := httptest.NewServer(receiver)
	defer server.Close()
	command, err := callCase{batch: callBatch}.prepare(ctx, f, server.URL)
	if err != nil {
		return result{}, err
	}
	queueing, err := f.timeCommands(ctx, []string{"env", "send", "off"}, command)
	if err != nil {
		return queueing, err
	}
	if err := receiver.verify(0); err != nil {
		return queueing, err
	}
	r, err := f.timeCommands(ctx, []string{"env", "send", "on"}, command)
	if err != nil {
		return r, err
	}
	r.peakBytes = max(r.peakBytes, queueing.peakBytes)
	r.findings = fmt.Sprintf("queued in %.2f s; sent in %.2f s", queueing.elapsed.Seconds(), r.elapsed.Seconds())
	return r, receiver.verify(f.n)
}

// posting is River's way of doing the job.
func posting(url string) func(context.Context, *fixture) riverWork {
	return func(_ context.Context, f *fixture) riverWork {
		client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: callsAtOnce}}
		return func(ctx context.Context, job *remindJob) error {
			var status, owner string
			err := f.pool.QueryRow(ctx, `SELECT status, owner FROM contract WHERE id = $1`, job.Args.ID).Scan(&status, &owner)
			if err != nil || status != "active" {
				return err
			}
			body := `{"id":"` + strconv.FormatInt(job.Args.ID, 10) + `","owner":` + strconv.Quote(owner) + `}`
			request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
			if err != nil {
				return err
			}
			request.Header.Set("Content-Type", "application/json")
			answer, err := client.Do(request)
			if err != nil {
				return err
			}
			defer answer.Body.Close()
			if answer.StatusCode != http.StatusOK {
				return fmt.Errorf("the receiver answered %s", answer.Status)
			}
			_, err = io.Copy(io.Discard, answer.Body)
			return err
		}
	}
}

// A contractReceiver counts how often it is sent each contract.
type contractReceiver struct {
	delay   time.Duration
	batched bool

	mu   sync.Mutex
	seen map[string]int
}

func (c *contractReceiver) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var sent struct {
		ID    string
		Calls []struct{ Body struct{ ID string } }
	}
	body, err := io.ReadAll(r.Body)
	if err != nil || json.Unmarshal(body, &sent) != nil {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	c.mu.Lock()
	if !c.batched {
		c.seen[sent.ID]++
	}
	for _, call := range sent.Calls {
		c.seen[call.Body.ID]++
	}
	c.mu.Unlock()
	time.Sleep(c.delay)
}

// verify checks that n contracts came, each once.
func (c *contractReceiver) verify(n int) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, times := range c.seen {
		if times > 1 {
			return fmt.Errorf("contract %s was posted %d times", id, times)
		}
	}
	if len(c.seen) != n {
		return fmt.Errorf("%d contracts were posted, want %d", len(c.seen), n)
	}
	return nil
}
