package spec_test

import (
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/spec"
)

func TestWhatIsKnownOfASecretsUse(t *testing.T) {
	use := func(url, body string) spec.SecretUse {
		t.Helper()
		_, project, err := spec.Load([]spec.File{{Name: "p.yaml", Text: `{kind: settings, vars: {production: {api: "https://API.example.com:443/v1", name: "a.example.com:8443"}}}
---
{kind: flow, name: f, inputs: {x: text}, steps: [http: {url: '` + url + `', body: '` + body + `'}]}`}})
		if err != nil {
			t.Fatal(err)
		}
		return project.Flows["f"].SecretUses(project.Settings.Vars["production"])[0]
	}
	for url, want := range map[string]string{
		`http://example.com:80`:                     "http://example.com",
		`https://example.com?q=${input.x}`:          "https://example.com",
		`${vars.api}${input.x}`:                     "https://api.example.com",
		`${vars.api + "/" + input.x}`:               "https://api.example.com",
		`https://${vars.name}/${input.x}`:           "https://a.example.com:8443",
		`https://me:${secret("k")}@example.com/`:    "https://example.com",
		`https://${secret("Account")}.example.com/`: "https://{Account}.example.com",
		`${secret("u")}/${input.x}`:                 "{u}",
		`https://example.com${input.x}`:             "",
		`https://${input.x}.example.com/`:           "",
		`https://*.example.com/`:                    "",
		`${input.x}/a`:                              "",
		`${trim(secret("u"))}`:                      "",
		`https://a${year(today())}.example.com/`:    "",
	} {
		if got := use(url, `${secret("k")}`).Host; got != want {
			t.Errorf("%s: the host is %q, want %q", url, got, want)
		}
	}
	for body, want := range map[string]bool{
		`a ${secret("k")}`:                                      false,
		`${secret("k") + input.x | toBase64()}`:                 false,
		`${toJSON({a: [secret("k")], b: upper(input.x)})}`:      false,
		`${input.x == "a" ? secret("k") : secret("l")}`:         false,
		`${input.x ?? urlEscape(secret("k"))}`:                  false,
		`a ${secret("k") > input.x}`:                            true,
		`${secret("k") startsWith "a" ? "yes" : "no"}`:          true,
		`${toBase64(toBase64(secret("k")))}`:                    true,
		`${let s = secret("k"); s[0:1]}`:                        true,
		`${[secret("k")][0]}`:                                   true,
		`${{a: [int(secret("k"))]}}`:                            true,
		`${map([1], secret("k"))}`:                              true,
		`${secret("k") + string(len(split(secret("k"), "a")))}`: true,
	} {
		if got := use("https://example.com", body).Examining != ""; got != want {
			t.Errorf("%s: examining is %t", body, got)
		}
	}
}

func TestWhichURLsAHostCovers(t *testing.T) {
	expand := strings.NewReplacer("{hook}", "https://chat.example.com/T1", "{base}", "https://example.com", "{account}", "Acme", "{star}", "*").Replace
	for named, urls := range map[string]map[string]bool{
		"API.example.com": {
			"https://api.EXAMPLE.com:443/a": true, "http://api.example.com": false, "http://api.example.com:443": false, "https://api.example.com:8443": false,
			"https://api.example.com@example.org": false, "https://api.example.com.example.org": false, "https://apİ.example.com": false, "": false,
		},
		"http://[::1]:8080/": {"http://[::1]:8080/a": true, "http://[::1]": false},
		"*.example.com": {
			"https://a.b.example.com": true, "https://example.com": false, "https://notexample.com": false, "http://a.example.com": false,
			"https://example.org#.example.com": false, "https://[::1%25.example.com]": false,
		},
		"{hook}":                {"https://chat.example.com/T1?a=b": true, "https://chat.example.com/T2": false},
		"{base}":                {"https://example.com/a": true, "https://example.com.example.org": false},
		"{account}.example.com": {"https://acme.example.com/": true, "https://other.example.com": false},
		"{star}.example.com":    {"https://a.example.com/": false},
		"flow:sync":             {"https://flow": false},
	} {
		host, err := spec.ParseSecretHost(named)
		if err != nil {
			t.Fatal(err)
		}
		for url, want := range urls {
			if spec.HostCovers(host, url, expand) != want {
				t.Errorf("%s covers %s: want %t", host, url, want)
			}
		}
	}
	for _, named := range []string{"", "*", "a.*.com", "example.com/path", "me@example.com", "ftp://example.com", "example.com:0", "a.com,b.com", "a b"} {
		if host, err := spec.ParseSecretHost(named); err == nil {
			t.Errorf("%q was taken as %s", named, host)
		}
	}
}
