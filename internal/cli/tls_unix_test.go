//go:build unix

package cli_test

import (
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
)

func TestServingHTTPSWithALinkForTheFirstAdmin(t *testing.T) {
	// It is here only for its certificate, and a client that trusts that.
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	p := prepare(t, project)
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	p.must(err)
	for name, block := range map[string]*pem.Block{"cert.pem": {Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}, "key.pem": {Type: "PRIVATE KEY", Bytes: key}} {
		p.must(os.WriteFile(filepath.Join(p.Dir, name), pem.EncodeToMemory(block), 0o600))
	}
	p = p.launch("serve", "--listen", "127.0.0.1:0", "--tls-cert", "cert.pem", "--tls-key", "key.pem")
	response, err := lender.Client().Get("https://" + p.await("  https://"))
	p.must(err)
	if p.must(response.Body.Close()); response.StatusCode != http.StatusOK {
		t.Errorf("got %s", response.Status)
	}
}
