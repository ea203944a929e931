#!/bin/sh
# Writes to FILE the licences of all that a morrow binary holds: Go, the modules that
# are linked on any system, the built-in data, and what the dashboard bundles. Run it from the top of the checkout.
set -eu
file=${1:?usage: packaging/notices.sh FILE}

licences() {
  printf '\n## %s\n' "$1"
  found=$(find "$2" -maxdepth 1 -type f \( -iname '*licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname 'patents*' \) ! -name '*.go' | sort)
  if [ -z "$found" ]; then
    echo "$1 has no licence file in $2" >&2
    exit 1
  fi
  echo "$found" | while read -r path; do
    printf '\n'
    cat "$path"
  done
}

modules=$(for system in linux darwin windows; do
  GOOS=$system go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/morrow || exit
done)

{
  printf '# Notices\n\nThe morrow program includes the following software.\n'
  licences "Go $(go env GOVERSION)" "$(go env GOROOT)/"
  echo "$modules" | sort -u | while read -r module version folder; do
    licences "$module $version" "$folder"
  done
  licences "Public holidays, from Python's holidays package" internal/platform/holidays
  licences "Names of time zones, from Unicode CLDR" internal/lang/calendar
  printf '\n'
  cat web/dist/licenses.md
} >"$file"
