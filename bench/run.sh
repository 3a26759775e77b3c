#!/usr/bin/env bash
# Builds heldout, installs its peers, and prints the tables of docs/performance.md.
# Usage: bench/run.sh [--quick] [PART...]
# The parts are score, spans, auc, texts, uploads and prepare, which run if none is named,
# and server, stats, package, queue, growth and kinds.
# With --quick the first six run once, on a hundredth of the input, which shows only that they work.
# It needs Linux, Python 3.11 and GNU time, and a machine with nothing else to do.
# The queue needs bubblewrap and, to compare two workers with one, an empty database's URL in BENCH_POSTGRES.
set -euo pipefail
cd "$(dirname "$0")/.."
if [ "${1:-}" = --quick ]; then
  export BENCH_QUICK=1
  shift
fi
parts=("$@")
[ $# -gt 0 ] || parts=(score spans auc texts uploads prepare)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python=$PWD/bench/.venv/bin/python
[ -x "$python" ] || python3 -m venv bench/.venv
# A peer whose bytecode is not kept would be compiled again in every round.
unset PYTHONDONTWRITEBYTECODE
install=("$python" -m pip install --quiet --disable-pip-version-check)
# One peer that cannot be had must not keep out the others.
"${install[@]}" -r bench/requirements.txt || xargs -n 1 "${install[@]}" <bench/requirements.txt ||
  echo "some peers could not be installed; their rows will say so" >&2
go build -o "$work/heldout" .

for part in "${parts[@]}"; do
  printf '## %s\n\n' "$part"
  case $part in
    score | uploads | prepare | growth) "$python" "bench/$part.py" "$work/heldout" ;;
    spans | auc | texts)
      go build -o "$work/" ./bench/inmemory
      "$python" bench/metrics.py "$work/heldout" "$work/inmemory" "$part"
      ;;
    package | kinds) PYTHONPATH=$PWD/submissions/python "$python" "bench/$part.py" "$work/heldout" ;;
    server) go run ./bench/server "$work/heldout" ;;
    queue) go run ./bench/queue -db "${BENCH_POSTGRES:-}" "$work/heldout" ;;
    stats) go run ./bench/stats/speed -python "$python" ;;
    *) echo "there is no part \"$part\"; the top of bench/run.sh lists them" >&2 && exit 2 ;;
  esac
  echo
done
