// Package login serves the pages at which a browser logs in: first set-up, choosing
// a password, password login and OpenID Connect. It also manages the login cookie.
//
// The pages run no script and load nothing from elsewhere. Opening a link does not
// use it up, no other site can post a form or use the cookie, and a login redirects
// only to a path on this server. Nothing is kept in memory between requests, so
// each request can go to a different node.
package login
