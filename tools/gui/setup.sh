# shellcheck shell=bash
# The start of check, site/check and site/speed, whose first argument is BUILD_DIR.

if [[ $# -eq 0 || ! -x $1/qubic-gui ]]; then
  echo "usage: $0 BUILD_DIR, a directory that holds qubic and qubic-gui" >&2
  exit 2
fi
QUBIC_BUILD_DIR=$(cd "$1" && pwd)
export QUBIC_BUILD_DIR
cd "$(dirname "${BASH_SOURCE[0]}")" || exit

if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
  npm ci --ignore-scripts --no-audit --no-fund
fi
PATH=$PWD/node_modules/.bin:$PATH

# test_in_chromium FILE...
test_in_chromium() {
  node --test --test-concurrency "${CMAKE_BUILD_PARALLEL_LEVEL:-2}" --test-reporter spec "$@"
}

# test_flows_in firefox|webkit
test_flows_in() {
  local display=()
  if [[ $1 == webkit ]]; then display=(xvfb-run --auto-servernum); fi
  QUBIC_BROWSER=$1 "${display[@]}" node --test --test-reporter spec tests/flows.test.js
}
