package pgtest

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
)

// Options say what kind of server to start. The zero Options suit tests.
type Options struct {
	// Durable leaves the settings and the locale as PostgreSQL chooses them, so
	// that measurements mean something.
	Durable bool
}

// A Server is a running PostgreSQL with a folder of its own.
type Server struct {
	// URL connects as a superuser.
	URL string

	cluster cluster
	reaper  *reaper
}

const testSettings = `
fsync = off
full_page_writes = off
max_connections = 300
max_locks_per_transaction = 256
timezone = 'Pacific/Chatham'
`

// Start starts a new, empty server. The caller stops it.
func Start(o Options) (*Server, error) {
	bin, err := findPrograms()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "morrow-postgres-")
	if err != nil {
		return nil, err
	}
	s := &Server{cluster: cluster{bin: bin, dir: dir}}
	if s.reaper, err = startReaper(s.cluster); err != nil {
		return nil, errors.Join(err, os.Remove(dir))
	}
	if err = s.create(o); err == nil {
		err = s.listen()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("starting PostgreSQL: %w", err), s.Stop())
	}
	return s, nil
}

// Restart ends every connection and brings the server back, with its data, at the same URL.
func (s *Server) Restart() error {
	return s.cluster.control("restart", "--mode=fast")
}

// Stop ends the server and deletes its data. It may be called more than once.
func (s *Server) Stop() error { return s.reaper.release() }

func (s *Server) create(o Options) (err error) {
	if err := chownToServerUser(s.cluster.dir); err != nil {
		return err
	}
	// The first that this machine and this version of PostgreSQL have is taken.
	locales := []string{"--locale=en_US.UTF-8", "--locale=C --locale-provider=icu --icu-locale=en-US", "--locale=C"}
	if o.Durable {
		locales = []string{"", "--locale=C"}
	}
	for _, locale := range locales {
		flags := "--no-sync --auth=trust --username=postgres --encoding=UTF8 --lc-messages=C " + locale
		if err = s.cluster.run("initdb", strings.Fields(flags)...); err == nil {
			break
		}
	}
	if err != nil || o.Durable {
		return err
	}
	return s.configure(testSettings)
}

// listen tries more than one port, since another process can take a free one
// before PostgreSQL binds it.
func (s *Server) listen() (err error) {
	for range 3 {
		var port int
		if port, err = freePort(); err != nil {
			return err
		}
		err = s.configure(fmt.Sprintf("listen_addresses = '127.0.0.1'\nunix_socket_directories = ''\nport = %d\n", port))
		if err != nil {
			return err
		}
		if err = s.cluster.control("start"); err == nil {
			s.URL = fmt.Sprintf("postgres://postgres@127.0.0.1:%d/postgres?sslmode=disable", port)
			return nil
		}
	}
	return err
}

// configure adds settings, which override any that came before.
func (s *Server) configure(settings string) error {
	file, err := os.OpenFile(filepath.Join(s.cluster.data(), "postgresql.conf"), os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteString(settings)
	return errors.Join(err, file.Close())
}

func freePort() (int, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}
