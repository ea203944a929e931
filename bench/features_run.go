package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

const (
	featuresStudy = "features"
	// usualSize is the study's N if -n is not given.
	usualSize = 10_000
	// fewestCustomers leaves some for every filter.
	fewestCustomers = 20
)

// The rounds.
const (
	throughCommand = iota
	throughAPI
)

// A timing is a feature's time in each round.
type timing struct {
	feature
	took [2]time.Duration
}

// runFeatures prints a Markdown table of each feature's times, at N and at ten times that.
func (p plan) runFeatures(ctx context.Context, chosen []contender, w io.Writer) error {
	p.n = max(p.n, fewestCustomers)
	fmt.Fprintf(w, "Features at N = %d and at 10 N, on %s\n\n", p.n, machine())
	fmt.Fprint(w, "| Feature | Database | Work grows | Command, N | 10 N | Ratio | API, N | 10 N | Ratio |\n|---|---|---|---|---|---|---|---|---|\n")
	for _, c := range chosen {
		if c.name != morrow {
			continue
		}
		var sizes [][]timing
		c.run = func(ctx context.Context, f *fixture) (result, error) {
			timings, err := f.timeFeatures(ctx)
			sizes = append(sizes, timings)
			return result{}, err
		}
		for _, n := range []int{p.n, 10 * p.n} {
			sized := p
			sized.n = n
			if _, err := sized.measure(ctx, c); err != nil {
				return fmt.Errorf("features of %d on %s: %w", n, c.database, err)
			}
		}
		for i, usual := range sizes[0] {
			growth := "no"
			if usual.grows {
				growth = "10 ×"
			}
			fmt.Fprintf(w, "| %s | %s | %s |", usual.name, c.database, growth)
			for round, small := range usual.took {
				large := sizes[1][i].took[round]
				fmt.Fprintf(w, " %.1f ms | %.1f ms | %.1f |", 1e3*small.Seconds(), 1e3*large.Seconds(), large.Seconds()/small.Seconds())
			}
			fmt.Fprintln(w)
		}
	}
	return nil
}

// A customer is a record of the features study. A score of 0 stands for null.
type customer struct {
	id, tier     string
	score, cents int
}

// sampled is how many of n customers are written to and called.
func sampled(n int) int { return (n + 9) / 10 }

// loadCustomers imports random customers, in no order of any field.
func (f *fixture) loadCustomers(ctx context.Context) ([]customer, error) {
	random := rand.New(rand.NewPCG(1, uint64(f.n)))
	customers := make([]customer, f.n)
	csv := []byte("id,email,tier,score,balance,renews_on,sampled\n")
	for i := range customers {
		c := customer{
			id:    fmt.Sprintf("c%015x", random.Uint64()>>4),
			tier:  []string{"basic", "gold", "silver"}[i%3],
			score: max(0, random.IntN(1250)-250),
			cents: random.IntN(1e7),
		}
		customers[i] = c
		csv = fmt.Appendf(csv, "%s,%[1]s@example.com,%s,%s,%d.%02d,%s,%t\n", c.id, c.tier, strings.TrimPrefix(fmt.Sprint(c.score), "0"),
			c.cents/100, c.cents%100, time.Now().AddDate(0, 0, 10+random.IntN(350)).Format(time.DateOnly), i%10 == 0)
	}
	file, err := f.write("customers.csv", csv)
	if err == nil {
		_, _, err = f.command(ctx, "import", "customer", file)
	}
	return customers, err
}

func (f *fixture) timeFeatures(ctx context.Context) (timings []timing, err error) {
	received, err := f.startReceivers(ctx)
	if err != nil {
		return nil, err
	}
	text, err := readProject(featuresStudy)
	if err != nil {
		return nil, err
	}
	if err := f.applyText(ctx, bytes.Replace(text, []byte("HOST"), []byte(received.http), 1)); err != nil {
		return nil, err
	}
	customers, err := f.loadCustomers(ctx)
	if err = errors.Join(err, f.flushAndAnalyze(ctx)); err != nil {
		return nil, err
	}
	s, err := f.serve(ctx, "--smtp", received.smtp, "--allow-http", "loopback")
	if err != nil {
		return nil, err
	}
	rounds := [][]feature{features(customers, throughCommand), features(customers, throughAPI)}
	for i, named := range rounds[0] {
		t := timing{feature: named}
		for round := range rounds {
			if t.took[round], err = f.timeFeature(ctx, s, rounds[round][i], round); err != nil {
				return nil, fmt.Errorf("%s: %w", named.name, err)
			}
		}
		timings = append(timings, t)
	}
	emails, calls := received.emails.Load(), received.calls.Load()
	want := int64(2 * sampled(f.n))
	if emails != want || calls != want {
		return nil, fmt.Errorf("%d emails and %d calls arrived, want %d of each", emails, calls, want)
	}
	return timings, nil
}

// timeFeature times one feature. For a feature that only reads, it returns the median of five.
func (f *fixture) timeFeature(ctx context.Context, s *server, ft feature, round int) (time.Duration, error) {
	do := func() (string, error) { return s.sendEach(ctx, ft.route, ft.bodies) }
	if round == throughCommand {
		file, err := f.write("input.yaml", []byte(strings.Join(ft.bodies, "")))
		if err != nil {
			return 0, err
		}
		args := append(slices.Clone(ft.command), "--format", "json")
		if i := slices.Index(args, "FILE"); i >= 0 {
			args[i] = file
		}
		do = func() (output string, err error) {
			output, _, err = f.command(ctx, args...)
			return output, err
		}
	}
	repeats := 1
	if ft.reads {
		repeats = 5
	}
	times := make([]time.Duration, repeats)
	for i := range times {
		start := time.Now()
		output, err := do()
		if err == nil {
			err = s.awaitRows(ctx, ft, (round+1)*ft.adds, start)
		}
		times[i] = time.Since(start)
		if err != nil {
			return 0, err
		}
		if !strings.Contains(strings.Join(strings.Fields(output), ""), ft.says) {
			return 0, fmt.Errorf("want %s in %.500s", ft.says, output)
		}
	}
	slices.Sort(times)
	return times[len(times)/2], nil
}

// awaitRows polls until want rows of the feature's view meet its condition.
func (s *server) awaitRows(ctx context.Context, ft feature, want int, start time.Time) error {
	for count := 0; count < want; {
		// Counting takes longer as the rows grow, so it is done more rarely.
		<-time.After(time.Since(start) / 20)
		a, err := s.call(ctx, http.MethodGet, "count/"+ft.view+"?where="+url.QueryEscape(ft.where), "")
		if err != nil {
			return err
		}
		count = a.Count
		if count > want {
			return fmt.Errorf("%s has %d rows, which is too many", ft.view, count)
		}
	}
	return nil
}

// sendEach sends each body to a route, and returns the last answer.
func (s *server) sendEach(ctx context.Context, route string, bodies []string) (string, error) {
	method, path, _ := strings.Cut(route, " ")
	if bodies == nil {
		bodies = []string{""}
	}
	var content []byte
	for _, body := range bodies {
		var err error
		if _, content, err = s.send(ctx, method, path, body); err != nil {
			return "", err
		}
	}
	return string(content), nil
}
