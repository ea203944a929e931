// Package webhook checks the signatures of calls that come in. It is pure.
//
// A call passes only if it is signed with the secret, over the body exactly as it
// arrived, and recently if its scheme signs a time. Nothing passes with an empty secret.
// Signatures are compared in constant time, and no error holds a secret or a signature.
package webhook
