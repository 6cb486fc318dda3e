#!/usr/bin/env bash
# Runs the launcher with stand-ins for the tools that download and compile.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tools=$scratch/tools
mkdir -p "$tools" "$scratch/build/bin"
for tool in bash cut dirname flock grep mkdir nproc readlink rm sha256sum touch uname; do
  ln -s "$(command -v "$tool")" "$tools/$tool"
done

# A program that logs its arguments, then runs the given script.
fake() {
  printf '#!/usr/bin/env bash\necho "%s $*" >>"%s/log"\n%s\n' "${1##*/}" "$scratch" "$2" >"$1"
  chmod +x "$1"
}
fake "$tools/cmake" "touch '$scratch/build/build.ninja'"
fake "$tools/ninja" ''
fake "$scratch/build/bin/hlofuzz" 'exit 1'

# Expects this status from the launcher, and leaves what happened in the log.
launch() {
  local status=0
  : >"$scratch/log"
  env -i PATH="$tools" HOME="$scratch" HLOFUZZ_BUILD_DIR="$scratch/build" \
    "$checkout/hlofuzz" run --seed 1 2>>"$scratch/log" || status=$?
  ((status == $1)) || fail "status $status, not $1"
}
fail() {
  cat "$scratch/log"
  echo "FAILED: $1"
  exit 1
}
saw() { grep -qF -- "$1" "$scratch/log" || fail "expected '$1'"; }

launch 1
saw 'building without XLA'
saw '-DHLOFUZZ_WITH_XLA=OFF'
saw 'hlofuzz run --seed 1'

if [[ $(uname -m) == x86_64 ]] && grep -qw avx2 /proc/cpuinfo; then
  saw 'install micromamba, mamba or conda'
  fake "$tools/conda" 'exit 1'
  launch 3
  saw 'could not create'

  fake "$tools/conda" "mkdir -p \"\$4\""
  launch 1
  saw "conda env create --prefix $scratch/.cache/hlofuzz/env-"
  saw '-DHLOFUZZ_WITH_XLA=ON'

  launch 1
  ! grep -qE '^(conda|cmake)' "$scratch/log" || fail "it set up again"
fi

fake "$tools/ninja" 'exit 1'
launch 3
saw 'the build failed'
