package cli

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"os"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api/login"
	"github.com/morrow-engine/morrow/internal/node"
)

// A door is the flags that say how people reach a server, and log in to it.
type door struct {
	certificate, key string
	login            login.Options
	// tls is nil for plain HTTP.
	tls *tls.Config
}

func (d *door) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&d.certificate, "tls-cert", "", "a PEM file with the certificate and its chain, to serve HTTPS")
	flags.StringVar(&d.key, "tls-key", "", "a PEM file with the certificate's key")
	cmd.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	flags.BoolVar(&d.login.Proxied, "behind-proxy", false, "count wrong passwords by the last address in X-Forwarded-For")
	flags.StringVar(&d.login.Provider.Issuer, "oidc-issuer", "", "the URL of an OpenID Connect provider (or MORROW_OIDC_ISSUER)")
	flags.StringVar(&d.login.Provider.ClientID, "oidc-client-id", "", "Morrow's id there (or MORROW_OIDC_CLIENT_ID); its secret is MORROW_OIDC_CLIENT_SECRET")
}

func (d *door) settle() error {
	p := &d.login.Provider
	p.Issuer, p.ClientID = cmp.Or(p.Issuer, os.Getenv("MORROW_OIDC_ISSUER")), cmp.Or(p.ClientID, os.Getenv("MORROW_OIDC_CLIENT_ID"))
	p.ClientSecret = os.Getenv("MORROW_OIDC_CLIENT_SECRET")
	if err := p.Check(); err != nil {
		return usageError{err}
	}
	if d.certificate == "" && d.key == "" {
		return nil
	}
	pair, err := tls.LoadX509KeyPair(d.certificate, d.key)
	if err != nil {
		return fmt.Errorf("--tls-cert and --tls-key: %w", err)
	}
	d.tls = &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}
	return nil
}

// open returns the listener to serve on and its URL, and tells the operator how to get in.
func (d *door) open(ctx context.Context, a *app, n *node.Node, listener net.Listener) (_ net.Listener, url string, err error) {
	host := browsable(listener.Addr())
	url = "http://" + host
	if d.tls != nil {
		listener, url = tls.NewListener(listener, d.tls), "https://"+host
	} else if address, ok := listener.Addr().(*net.TCPAddr); ok && !address.IP.IsLoopback() {
		a.say("Other machines can reach this address, and tokens cross it unencrypted: give --tls-cert and --tls-key, or put a TLS proxy in front.")
	}
	link, err := n.API().SetUpLink(ctx)
	if link != "" {
		a.say("No admin can log in yet. This link makes one, and works once within a day:\n  %s%s", url, link)
	}
	return listener, url, err
}

// browsable names this machine for a server that listens on every address, as one in a container does.
func browsable(address net.Addr) string {
	if tcp, ok := address.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		return fmt.Sprintf("localhost:%d", tcp.Port)
	}
	return address.String()
}
