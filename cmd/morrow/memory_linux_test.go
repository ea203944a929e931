package main

import (
	"archive/zip"
	"bufio"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const (
	// mostMemory is what the manual promises. A process that passes it fails the test.
	mostMemory = 500 << 20
	// hardCap stops one that runs away. It counts pages that are mapped but not in use, so it is higher.
	hardCap = 2 * mostMemory
	// childVariable makes the test binary morrow itself.
	childVariable = "MORROW_TEST_CHILD"
)

func TestMain(m *testing.M) {
	if os.Getenv(childVariable) == "" {
		os.Exit(m.Run())
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: hardCap, Max: hardCap}); err != nil {
		panic(err)
	}
	main()
}

// A folder has a project and a database, on which it runs morrow under the cap.
type folder struct {
	*testing.T
	path string
}

func newFolder(t *testing.T, documents ...string) folder {
	f := folder{t, t.TempDir()}
	f.write("project.yaml", strings.Join(documents, "\n---\n"))
	return f
}

func (f folder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f folder) write(name, text string) {
	f.must(os.WriteFile(filepath.Join(f.path, name), []byte(text), 0o600))
}

func (f folder) command(args ...string) *exec.Cmd {
	self, err := os.Executable()
	f.must(err)
	cmd := exec.CommandContext(f.Context(), self, args...)
	cmd.Dir = f.path
	cmd.Env = []string{childVariable + "=1", "TMPDIR=" + f.path, "GOCOVERDIR=" + os.Getenv("GOCOVERDIR")}
	return cmd
}

func (f folder) checkPeak(cmd *exec.Cmd) {
	f.Helper()
	usage, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	peak := usage.Maxrss << 10
	f.Logf("morrow %s took %d MB", cmd.Args[1], peak>>20)
	if peak > mostMemory {
		f.Errorf("that is over %d MB", mostMemory>>20)
	}
}

// expect runs a command, which must end with a status and say something.
func (f folder) expect(status int, says string, args ...string) {
	f.Helper()
	cmd := f.command(args...)
	output, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status || !strings.Contains(string(output), says) {
		f.Fatalf("morrow %s: %v, and does not say %q:\n%.1000s", args[0], cmd.ProcessState, says, output)
	}
	f.checkPeak(cmd)
}

// A server is morrow serve in a folder.
type server struct {
	folder
	url, token string
}

// serve runs a server for as long as use takes.
func (f folder) serve(use func(server)) {
	token, err := f.command("token", "create").Output()
	f.must(err)
	cmd := f.command("serve", "--listen", "127.0.0.1:0")
	messages, err := cmd.StderrPipe()
	f.must(err)
	f.must(cmd.Start())
	s := server{folder: f, token: strings.TrimSpace(string(token))}
	for lines := bufio.NewScanner(messages); s.url == "" && lines.Scan(); {
		_, s.url, _ = strings.Cut(lines.Text(), "Listening on ")
	}
	use(s)
	f.must(cmd.Process.Signal(syscall.SIGTERM))
	rest, _ := io.ReadAll(messages)
	if err := cmd.Wait(); err != nil {
		f.Fatalf("%v: %.1000s", err, rest)
	}
	f.checkPeak(cmd)
}

const hookSecret = "a secret for the hook"

// expect sends a request with both a token and a signature, and checks the answer.
func (s server) expect(status int, says, method, path, body string) {
	s.Helper()
	request, err := http.NewRequestWithContext(s.Context(), method, s.url+path, strings.NewReader(body))
	s.must(err)
	mac := hmac.New(sha256.New, []byte(hookSecret))
	mac.Write([]byte(body))
	request.Header.Set("X-Hub-Signature-256", fmt.Sprintf("sha256=%x", mac.Sum(nil)))
	request.Header.Set("Authorization", "Bearer "+s.token)
	response, err := http.DefaultClient.Do(request)
	s.must(err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	s.must(err)
	if response.StatusCode != status || !strings.Contains(string(answer), says) {
		s.Errorf("%s %s: %d %.300s", method, path, response.StatusCode, answer)
	}
}

// listOf returns a JSON list of about so many bytes.
func listOf(item string, bytes int) string {
	return "[" + strings.Repeat(item+",", bytes/(len(item)+1)) + item + "]"
}

// denseFlows returns flows of 100 kB each, which are nearly all operators.
func denseFlows(n int) (flows []string) {
	steps := strings.Repeat("- set: {a: \"${a+a*a-a+a*a+a}\"}\n", 3000)
	for i := range n {
		flows = append(flows, fmt.Sprintf("kind: flow\nname: f%d\nsteps:\n- set: {a: 1}\n%s", i, steps))
	}
	return flows
}

func TestAProjectFitsOrIsRefused(t *testing.T) {
	const refusal = "past its limit of 250000 parts"
	newFolder(t, denseFlows(4)...).expect(0, "f3", "apply", ".")
	newFolder(t, denseFlows(5)...).expect(1, refusal, "check", ".")
	newFolder(t, denseFlows(40)...).expect(1, refusal, "check", ".")
	newFolder(t, denseFlows(150)...).expect(1, refusal, "check", ".")

	nested := strings.Repeat("{"+strings.Repeat("k", 250)+": ", 50) + listOf("1", 200_000) + strings.Repeat("}", 50)
	newFolder(t, "kind: settings\nvars: "+nested).expect(1, "shorten the keys", "check", ".")
}

const api = "/api/v1/production"

func TestARecordOfMillionsOfItemsFits(t *testing.T) {
	f := newFolder(t, `{kind: object, name: o, fields: {j: json, n: integer}}`, `kind: flow
name: count
object: o
trigger: {change: created}
steps: [{update: "${record}", fields: {n: "${len(record.j) + record.j[0]}"}}]`)
	f.expect(0, "", "apply", ".")
	f.serve(func(s server) {
		s.expect(201, "7,7]", "POST", api+"/records/o", `{"j": `+listOf("7", 8_000_000)+`}`)
		s.expect(422, "without exponents", "POST", api+"/records/o", `{"j": `+listOf("1e99", 1_000_000)+`}`)
	})
	f.expect(0, "", "work", "--until-idle")
	f.expect(0, "4000008", "list", "o", "--fields", "n")
}

func TestTheLargestWebhookFits(t *testing.T) {
	f := newFolder(t, `{kind: event, name: push, fields: {ref: text}, webhook: {verify: github, secret: hook, if: "len(body.commits) > 0"}}`)
	f.expect(0, "", "apply", ".")
	f.serve(func(s server) {
		s.expect(204, "", "PUT", api+"/secrets/hook", `{"value": "`+hookSecret+`"}`)
		s.expect(200, `"published":1`, "POST", "/hooks/production/push", `{"ref": "main", "odd": 1e999999999, "commits": `+listOf("0", 25_000_000)+`}`)
		s.expect(200, `{"ref":"main"}`, "GET", api+"/records/morrow.events", "")
	})
}

func TestAnImportOfDenseRecordsFits(t *testing.T) {
	f := newFolder(t, `{kind: object, name: o, fields: {j: json}}`)
	f.write("dense.jsonl", strings.Repeat(`{"j": `+listOf("{}", 1_000_000)+"}\n", 12))
	f.expect(0, "", "apply", ".")
	f.expect(0, "12", "import", "o", "dense.jsonl")
}

func TestRunsThatBuildLargeValuesFit(t *testing.T) {
	f := newFolder(t, `{kind: object, name: o, fields: {n: integer}}`, `kind: flow
name: build
object: o
trigger: {change: created}
retry: []
steps:
  - set: {items: "${1..record.n}"}
  - {update: "${record}", fields: {n: "${len(items) + 1}"}}`, `kind: test
name: those within the limit complete
steps:
  - {create: o, count: 16, fields: {n: 900000}}
  - {create: o, fields: {n: 9900000}}
  - {expect: o, where: row.n == 900001, count: 16}
  - {expect: morrow.runs, where: row.reason == "limit", count: 1}`)
	f.expect(0, "", "test", ".")
}

func TestDenseAnswersToCallsFit(t *testing.T) {
	answer := listOf("7", 1_000_000)
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, answer) }))
	defer host.Close()
	f := newFolder(t, `{kind: object, name: o, fields: {n: integer}}`, `kind: flow
name: ask
object: o
trigger: {change: created}
steps:
  - {http: {url: "`+host.URL+`"}, as: answer}
  - {update: "${record}", fields: {n: "${answer.body[0]}"}}`)
	f.write("rows.csv", "n\n"+strings.Repeat("0\n", 24))
	f.expect(0, "", "apply", ".")
	f.expect(0, "", "import", "o", "rows.csv")
	f.expect(0, "", "work", "--until-idle", "--allow-http", "loopback")
	f.expect(0, "24", "list", "o", "--where", "row.n == 7", "--count")
}

// workbook returns one whose sheets are empty, but for the last.
func (f folder) workbook(sheets int) string {
	const types = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	var file, index, links strings.Builder
	archive := zip.NewWriter(&file)
	add := func(name, text string) {
		part, err := archive.Create(name)
		f.must(err)
		_, err = io.WriteString(part, text)
		f.must(err)
	}
	for i := 1; i <= sheets; i++ {
		fmt.Fprintf(&index, `<sheet name="s%d" sheetId="%[1]d" r:id="r%[1]d"/>`, i)
		fmt.Fprintf(&links, `<Relationship Id="r%d" Type="%s/worksheet" Target="worksheets/%[1]d.xml"/>`, i, types)
		rows := ""
		if i == sheets {
			rows = `<row><c t="inlineStr"><is><t>n</t></is></c></row><row><c><v>4711</v></c></row>`
		}
		add(fmt.Sprintf("xl/worksheets/%d.xml", i), "<worksheet><sheetData>"+rows+"</sheetData></worksheet>")
	}
	add("_rels/.rels", `<Relationships><Relationship Id="r" Type="`+types+`/officeDocument" Target="xl/workbook.xml"/></Relationships>`)
	add("xl/workbook.xml", `<workbook xmlns:r="`+types+`"><sheets>`+index.String()+`</sheets></workbook>`)
	add("xl/_rels/workbook.xml.rels", "<Relationships>"+links.String()+"</Relationships>")
	f.must(archive.Close())
	return file.String()
}

func TestAWorkbookOfEmptySheetsFitsOrIsRefused(t *testing.T) {
	f := newFolder(t, `{kind: object, name: o, fields: {n: integer}}`)
	f.write("most.xlsx", f.workbook(1000))
	f.write("over.xlsx", f.workbook(1001))
	f.expect(0, "", "apply", ".")
	f.expect(0, "", "import", "o", "most.xlsx")
	f.expect(0, "4711", "list", "o")
	f.expect(1, "sheets", "import", "o", "over.xlsx")
}
