package store

import (
	"cmp"
	"time"
)

// A TokenKind says what a token is good for. None is good for another's purpose.
type TokenKind string

// The kinds of token.
const (
	APIToken TokenKind = "api"
	// LoginToken is a browser's cookie.
	LoginToken TokenKind = "login"
	// Invitation lets its user choose a password, once.
	Invitation TokenKind = "invitation"
	// SetUpToken makes the first admin, and belongs to no user.
	SetUpToken TokenKind = "set-up"
)

// A Token is what is kept of a secret that lets someone in.
type Token struct {
	Hash string
	Kind TokenKind
	// User is "" for an admin who has no name.
	User, Name string
	// ExpiresAt is zero for never.
	CreatedAt, ExpiresAt time.Time
}

var tokensTable = newTable("tokens",
	textField("hash", func(t *Token) *string { return &t.Hash }).key(),
	textField("kind", func(t *Token) *TokenKind { return &t.Kind }),
	notNullTextField("user", func(t *Token) *string { return &t.User }),
	notNullTextField("name", func(t *Token) *string { return &t.Name }),
	timeField("created_at", func(t *Token) *time.Time { return &t.CreatedAt }),
	timeField("expires_at", func(t *Token) *time.Time { return &t.ExpiresAt }),
)

// Expired reports whether the token is no longer good at a time.
func (t Token) Expired(now time.Time) bool { return !t.ExpiresAt.IsZero() && !now.Before(t.ExpiresAt) }

// AddToken stores a token.
func (tx *Tx) AddToken(t Token) { tokensTable.insert(tx, []*Token{&t}) }

// Token returns the token of a kind that has a hash, or ErrNotFound.
func (tx *Tx) Token(kind TokenKind, hash string) (Token, error) {
	found, err := tx.tokensWhere(compose(`kind = %s AND hash = %s`, tx.text(string(kind)), tx.text(hash)))
	if err != nil || len(found) == 0 {
		return Token{}, cmp.Or(err, ErrNotFound)
	}
	return found[0], nil
}

// Tokens returns all those of a kind, oldest first.
func (tx *Tx) Tokens(kind TokenKind) ([]Token, error) {
	return tx.tokensWhere(compose(`kind = %s`, tx.text(string(kind))))
}

func (tx *Tx) tokensWhere(test sql) ([]Token, error) {
	return tokensTable.selectValues(tx, compose(`%s ORDER BY created_at, hash`, test))
}

// RemoveToken removes the token that has a hash.
func (tx *Tx) RemoveToken(hash string) {
	tx.later(tx.sql(`DELETE FROM @tokens WHERE hash = %s`, tx.text(hash)))
}

// RemoveTokens removes a user's tokens of some kinds.
func (tx *Tx) RemoveTokens(user string, kinds ...TokenKind) {
	for _, kind := range kinds {
		tx.later(tx.sql(`DELETE FROM @tokens WHERE "user" = %s AND kind = %s`, tx.text(user), tx.text(string(kind))))
	}
}

// RemoveExpiredTokens removes those of a kind that are no longer good.
func (tx *Tx) RemoveExpiredTokens(kind TokenKind) {
	tx.later(tx.sql(`DELETE FROM @tokens WHERE kind = %s AND expires_at <= %s`, tx.text(string(kind)), tx.instant(tx.Now)))
}
