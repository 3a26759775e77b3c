version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, misspell, nilerr, revive, rowserrcheck, sqlclosecheck, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      locale: UK
      mode: restricted
      ignore-rules: [color, center, organizer, license, ect]
    # Imports run one way: internal, leaderboard | baselines, tasks, submissions, harness.
    depguard:
      rules:
        harness:
          files: ["**/harness/**"]
          deny: [{pkg: heldout/internal}, {pkg: heldout/leaderboard}, {pkg: heldout/baselines}, {pkg: heldout/tasks}, {pkg: heldout/submissions}]
        arithmetic:
          files: ["**/harness/stats/**", "!$test"]
          list-mode: lax
          allow: [heldout/harness/parallel]
          deny: [{pkg: heldout/harness}]
        answers-and-metrics:
          files: ["**/harness/answer/**", "**/harness/metric/**", "!$test"]
          deny: [{pkg: heldout/harness$}, {pkg: heldout/harness/bundle}, {pkg: heldout/harness/score}, {pkg: os$, desc: they read no files}]
        rendering:
          files: ["**/harness/report/**", "!$test"]
          deny: [{pkg: heldout/harness/bundle}, {pkg: os$, desc: report reads no file}]
        submissions:
          files: ["**/submissions/**"]
          deny: [{pkg: heldout/internal}, {pkg: heldout/leaderboard}, {pkg: heldout/baselines}, {pkg: heldout/tasks}]
        tasks:
          files: ["**/tasks/**"]
          deny: [{pkg: heldout/internal}, {pkg: heldout/leaderboard}, {pkg: heldout/baselines}]
        baselines:
          files: ["**/baselines/**"]
          deny: [{pkg: heldout/internal}, {pkg: heldout/leaderboard}]
        learners:
          files: ["**/baselines/learn/**"]
          deny: [{pkg: heldout/harness$}, {pkg: heldout/tasks}]
        leaderboard:
          files: ["**/leaderboard/**"]
          deny: [{pkg: heldout/internal}, {pkg: heldout/baselines}]
        rules:
          files: ["**/leaderboard/*.go", "!$test"]
          deny: [{pkg: heldout/leaderboard/}, {pkg: heldout/harness/report}, {pkg: golang.org/x/crypto}]
        gin:
          files: ["$all", "!**/leaderboard/web/**"]
          deny: [{pkg: github.com/gin-gonic/gin, desc: all gin is in leaderboard/web}]
        sql:
          files: ["$all", "!$test", "!**/leaderboard/store/**", "!**/leaderboard/jobs/**"]
          deny: [{pkg: database/sql, desc: "all SQL is in leaderboard/store, but for the queue's own"}]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, golines]
  settings:
    golines: {max-len: 120, tab-len: 4, reformat-tags: false, chain-split-dots: false}
