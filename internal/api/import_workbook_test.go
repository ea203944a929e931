package api_test

import (
	"os"
	"testing"

	"github.com/morrow-engine/morrow/internal/api"
)

func TestImportingAWorkbook(t *testing.T) {
	content, err := os.ReadFile("../ops/tabular/testdata/contracts.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	const load, preview, ignoring = "POST /import/contract", "POST /import/contract/preview", "?ignore=signed_at,Active"
	file := string(content)
	onBoth(t, api.Options{}, func(h *harness) {
		h.play(
			step{call: preview, body: file, status: 200, want: is{"problems.0.line": "4", "problems.0.option": `"ignore"`, "problems.0.readings.#.setting": `["Signed At","Active"]`}},
			step{call: preview + "?sheet=Leads", body: file, status: 200, want: is{"problems.0.option": `"sheet"`, "problems.0.readings.#.setting": `["Notes","Contracts"]`}},
			step{call: preview + ignoring, body: file, status: 200, want: is{"problems": "[]", "samples.#.line": "[5,7]"}},
			step{call: load + ignoring, body: file[:len(file)/2], status: 422, has: "damaged or cut short"},
			step{call: load + ignoring + "&sheet=contracts&format=xlsx", body: file, status: 200, want: is{"created": "2"}},
			step{call: "GET /records/contract/00042", status: 200, want: is{"end_date": `"2027-04-03"`, "amount": "1234.567"}},
		)
	})
}
