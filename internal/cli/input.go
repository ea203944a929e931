package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
)

// openInput opens a file or standard input, behind a progress bar if someone is there to see it.
func (a *app) openInput(path, doing string) (input io.Reader, name string, done func(), err error) {
	input = a.stdin
	name = "stdin"
	size := int64(-1) // Unknown.
	closeFile := func() {}
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, "", nil, err
		}
		input = file
		name = path
		closeFile = func() { file.Close() }
		info, err := file.Stat()
		switch {
		case err != nil:
		case info.IsDir():
			closeFile()
			return nil, "", nil, fmt.Errorf("%s is a folder, not a file", path)
		case info.Size() > 0:
			size = info.Size()
		}
	}
	if !isTerminal(a.stderr) || isTerminal(input) {
		return input, name, closeFile, nil
	}
	bar := progressbar.NewOptions64(size,
		progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetDescription(doing), progressbar.OptionShowBytes(true),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	return io.TeeReader(input, progressWriter{bar}), name, func() {
		_ = bar.Finish()
		closeFile()
	}, nil
}

// A progressWriter counts bytes on a progress bar. It ignores the bar's errors, which would fail an
// import if the file grew.
type progressWriter struct{ bar *progressbar.ProgressBar }

func (m progressWriter) Write(b []byte) (int, error) {
	_ = m.bar.Add(len(b))
	return len(b), nil
}
