# shellcheck shell=bash
# Builds release 1.0 from its commit, for the benchmarks to compare with.
export LC_ALL=C
work=build/release-1.0
if [[ ! -d $work/tools ]]; then
  mkdir -p $work
  git archive 6aac038 | tar -x -C $work
fi
old=$work/tools/qubic
new=tools/qubic
$old --version
$new --version

sample() {
  awk -v nth="$2" '!/^#/ && count++ % nth == 0' "positions/suites/$1.txt"
}
