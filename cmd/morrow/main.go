// Morrow runs flows when records change, or when their time comes.
// Run "morrow help" for its commands.
package main

import (
	"os"
	"runtime"

	"github.com/morrow-engine/morrow/internal/cli"
)

// headroom is how much more garbage may gather between collections. Little is
// live, so the collector would otherwise run every few batches. Raising GOGC
// instead would multiply the memory of a large project.
const headroom = 20 << 20

func main() {
	ballast := make([]byte, headroom) // It is never touched, so it takes no memory itself.
	boundGarbage()
	status := cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}
