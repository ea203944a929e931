package main

import (
	"database/sql"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/testing/upgrade"
)

// A story is told to one database, with only the commands that every release has. It stops at its first error.
type story struct {
	binary, url string
	application *sql.DB
	err         error
}

// tell leaves work of every kind half done, and returns a user's token.
func (s *story) tell() (token string) {
	called := make(chan struct{}, 1)
	bank := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/unanswered") {
			_, _ = io.Copy(io.Discard, r.Body) // Only then does the server notice that the caller has gone.
			called <- struct{}{}
			<-r.Context().Done()
		}
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	defer bank.Close()

	s.sql("CREATE TABLE trials (id integer PRIMARY KEY, state text NOT NULL, ends_on date)")
	s.sql("INSERT INTO trials VALUES (1, 'open', '2100-02-01'), (2, 'open', '2100-02-02')")
	s.morrow("apply " + home + "/testdata/project.yaml")
	s.feed(bank.URL, "secret set bank_url")
	s.feed("open-sesame", "secret set bank_key")
	s.morrow("user add ana@example.com --role developer --no-link")
	token = s.morrow("token create --user ana@example.com")

	// Timers, one of them moved, and unsent email.
	s.morrow("create contract id=kept status=active end_date=2100-03-31 --user ana@example.com")
	s.morrow("create contract id=moved status=active end_date=2100-03-31")
	s.morrow("work --until-idle")
	s.morrow("update contract moved end_date=2100-04-15")

	// A retry, a failed run, and runs that pause in each way.
	s.feed("id,amount,parts,due\nretrying,9,0,\nfailed,8,0,\npaid,1,,2100-03-01\npaid_early,1,,2100-03-01\napproved,1,,2100-03-01\n"+
		"overdue,1,,2100-03-01\nloan,1.25,,\nrefused,12.5,,\nunanswered,7.5,,\n", "import bill -")
	for _, run := range []string{"collect paid", "collect paid_early", "collect approved", "collect overdue", "instalments loan", "charge refused"} {
		s.morrow("start " + run)
	}

	// The flow's rate holds back most of the firing.
	s.feed("id\ns1\ns2\ns3\ns4\ns5\ns6\ns7\n", "import site -")
	s.morrow("fire round")
	s.morrow("work --until-idle")

	s.morrow("start charge unanswered")
	s.killWorker(called)

	// No worker sees these.
	s.morrow("create contract id=unmatched status=active end_date=2100-05-01")
	s.morrow("publish payment bill=paid_early amount=2.5 --id first")
	s.sql("UPDATE trials SET ends_on = '2100-02-12' WHERE id = 2")
	return token
}

func (s *story) command(line string) *exec.Cmd {
	cmd := exec.Command(s.binary, strings.Fields(line)...)
	cmd.Env = []string{"MORROW_DB=" + s.url, "MORROW_KEY=" + upgrade.Key, "MORROW_ALLOW_HTTP=loopback"}
	return cmd
}

func (s *story) morrow(line string) string { return s.feed("", line) }

func (s *story) feed(input, line string) string {
	var printed []byte
	if cmd := s.command(line); s.err == nil {
		cmd.Stdin = strings.NewReader(input)
		printed, s.err = output(cmd)
	}
	return strings.TrimSpace(string(printed))
}

func (s *story) sql(statement string) {
	if s.err == nil {
		_, s.err = s.application.Exec(statement)
	}
}

// killWorker starts one, and kills it in the middle of a call.
func (s *story) killWorker(called <-chan struct{}) {
	worker := s.command("work")
	if s.err == nil {
		s.err = worker.Start()
	}
	if s.err != nil {
		return
	}
	select {
	case <-called:
	case <-time.After(time.Minute):
		s.err = errors.New("the worker made no call")
	}
	s.err = errors.Join(s.err, worker.Process.Kill())
	_ = worker.Wait() // It reports the kill.
}
