package store

import (
	"errors"
	"net"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// silenceLimit is how long a server may acknowledge nothing before its connection is given up.
// One that is only slow to answer still acknowledges.
const silenceLimit = 15 * time.Second

var errReadOnly = errors.New("the database server is read-only")

// followPrimary makes connections give up a server that has vanished, and
// choose the one that takes writes where the URL names several.
func followPrimary(config *pgconn.Config) {
	const probes = 2
	const interval = silenceLimit / (probes + 1)
	dialer := &net.Dialer{
		Timeout:         config.ConnectTimeout,
		KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: interval, Interval: interval, Count: probes},
		Control:         limitRetransmission,
	}
	config.DialFunc = dialer.DialContext

	isAnother := func(f *pgconn.FallbackConfig) bool { return f.Host != config.Host || f.Port != config.Port }
	if config.ValidateConnect == nil && slices.ContainsFunc(config.Fallbacks, isAnother) {
		config.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	}
}

// leaveReadOnlyServer closes every connection, since they all lead to a server that is no longer
// the primary. New ones look its name up again. It returns errReadOnly.
func (db *postgresDB) leaveReadOnlyServer() error {
	db.pool.Reset()
	return errReadOnly
}

func refusedAsReadOnly(err error) bool {
	const readOnlyTransaction = "25006"
	e, ok := errors.AsType[*pgconn.PgError](err)
	return ok && e.Code == readOnlyTransaction
}
