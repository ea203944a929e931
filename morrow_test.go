package morrow_test

import (
	"context"
	"errors"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/morrow-engine/morrow"
)

func Example() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	m, err := morrow.Open(ctx, morrow.Options{DB: "app.db"})
	if err != nil {
		log.Print(err)
		return
	}
	defer m.Close()

	server := &http.Server{Addr: "127.0.0.1:7070", Handler: m.Handler()}
	var serving sync.WaitGroup
	serving.Go(func() { log.Print(server.ListenAndServe()) })
	m.Run(ctx)
	if err := server.Shutdown(context.Background()); err != nil {
		log.Print(err)
	}
	serving.Wait()
}

func TestAnEmbeddedMorrowServesAndWorks(t *testing.T) {
	m, err := morrow.Open(t.Context(), morrow.Options{DB: filepath.Join(t.TempDir(), "app.db")})
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	for path, want := range map[string]int{"/healthz": http.StatusOK, "/api/v1/production/definitions": http.StatusUnauthorized} {
		w := httptest.NewRecorder()
		if m.Handler().ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil)); w.Code != want {
			t.Errorf("%s: got %d, want %d", path, w.Code, want)
		}
	}
	if err := m.RunUntilIdle(t.Context()); err != nil {
		t.Error(err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	m.Run(ended)
	if err := m.RunUntilIdle(ended); !errors.Is(err, context.Canceled) {
		t.Errorf("work that was cut short gave %v", err)
	}
}

func TestOpenQuotesNoPassword(t *testing.T) {
	for _, options := range []morrow.Options{
		{DB: "mysql://ops:hunter2@db.example.com/app"},
		{DB: "postgres://ops:hunter2#@db.example.com/app"},
		{DB: "postgres://ops:hunter2@db.example.com/app?sslmode=wrong"},
		{DB: "postgres://db.example.com/app?sslmode=wrong&password=hunter2"},
		{SMTP: "imap://ops:hunter2@mail.example.com"},
		{Key: "hunter2"},
	} {
		if _, err := morrow.Open(t.Context(), options); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%v: got the error %v", options, err)
		}
	}
}
