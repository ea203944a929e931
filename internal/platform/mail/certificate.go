package mail

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"os"
	"slices"
)

// trusting returns the TLS settings that trust only the certificates in a PEM file: as
// authorities, or as the server's very own. That one is taken whatever name and dates it has,
// since a relay's self-signed certificate seldom names the host by which it is reached.
func trusting(file, host string) (*tls.Config, error) {
	rest, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("the file that ?ca= names cannot be read: %w", errors.Unwrap(err))
	}
	var trusted []*x509.Certificate
	roots := x509.NewCertPool()
	for block, rest := pem.Decode(rest); block != nil; block, rest = pem.Decode(rest) {
		if certificate, err := x509.ParseCertificate(block.Bytes); err == nil {
			trusted = append(trusted, certificate)
			roots.AddCert(certificate)
		}
	}
	if len(trusted) == 0 {
		return nil, errors.New("the file that ?ca= names has no certificate in PEM form")
	}
	verify := func(state tls.ConnectionState) error {
		leaf := state.PeerCertificates[0] // A client's handshake fails without one.
		if slices.ContainsFunc(trusted, leaf.Equal) {
			return nil
		}
		options := x509.VerifyOptions{DNSName: host, Roots: roots, Intermediates: x509.NewCertPool()}
		for _, certificate := range state.PeerCertificates[1:] {
			options.Intermediates.AddCert(certificate)
		}
		if _, err := leaf.Verify(options); err != nil {
			return &tls.CertificateVerificationError{UnverifiedCertificates: state.PeerCertificates, Err: err}
		}
		return nil
	}
	// VerifyConnection takes the place of the check that is skipped.
	return &tls.Config{ServerName: host, InsecureSkipVerify: true, VerifyConnection: verify}, nil
}
