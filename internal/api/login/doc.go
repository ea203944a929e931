// Package login is how a browser gets in: the pages for setting up, choosing a
// password and logging in, OpenID Connect, and the cookie that comes of them.
//
// The pages run no script and load nothing from elsewhere. Following a link
// uses nothing up, no other site can post a form or spend the cookie, and a
// login leads only to a path on this server. Nothing is kept in memory between
// requests, so each can go to another node.
package login
