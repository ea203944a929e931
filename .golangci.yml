version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - exhaustive
    - forbidigo
    - gocheckcompilerdirectives
    - gocritic
    - godox
    - intrange
    - makezero
    - mirror
    - modernize
    - nilnesserr
    - nolintlint
    - revive
    - rowserrcheck
    - sloglint
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^time\.(Now|Since|Until)$
          msg: take the time from internal/clock, so that tests can move it
        - pattern: ^time\.Sleep$
          msg: wait for a signal, or move a virtual clock
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      - linters: [forbidigo]
        path: ^(internal/clock|bench)/
        text: time\.(Now|Since|Until)
      - linters: [forbidigo]
        path-except: _test\.go$
        text: time\.Sleep
      - linters: [modernize]
        path: _test\.go$
        text: stringsbuilder
      # A rollback or a close that is deferred has nobody left to tell.
      - linters: [errcheck]
        source: ^\s*defer .*\.Rollback\(

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [github.com/morrow-engine/morrow]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
