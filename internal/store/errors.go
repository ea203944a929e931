package store

import (
	"errors"
	"fmt"
	"strings"
)

var (
	// ErrBusy reports that another transaction was in the way. Trying again later can succeed.
	ErrBusy = errors.New("another transaction holds a lock")
	// ErrNotFound reports that what was asked for does not exist.
	ErrNotFound = errors.New("not found")
	// ErrRejected reports that the database refused the data, as it will each time.
	ErrRejected = errors.New("the database refused it")
	// ErrConflict is the ErrRejected of data that clashes with other records.
	ErrConflict = Mark(errors.New("it conflicts with another record"), ErrRejected)
)

// Mark returns an error that reads as err, and that errors.Is also takes for class.
func Mark(err, class error) error { return &markedError{err, class} }

// Rejectedf formats an error that is an ErrRejected.
func Rejectedf(format string, args ...any) error {
	return Mark(fmt.Errorf(format, args...), ErrRejected)
}

// Conflictf formats an error that is an ErrConflict.
func Conflictf(format string, args ...any) error {
	return Mark(fmt.Errorf(format, args...), ErrConflict)
}

// NotFoundf formats an error that is an ErrNotFound.
func NotFoundf(format string, args ...any) error {
	return Mark(fmt.Errorf(format, args...), ErrNotFound)
}

type markedError struct{ err, class error }

func (e *markedError) Error() string { return e.err.Error() }

func (e *markedError) Unwrap() []error { return []error{e.err, e.class} }

// Storable makes an error's message, which may quote anything, fit to be kept in history.
func Storable(message string) string {
	const longest = 2000
	if len(message) > longest {
		message = message[:longest] + "…"
	}
	return strings.ToValidUTF8(strings.ReplaceAll(message, "\x00", ""), "")
}
