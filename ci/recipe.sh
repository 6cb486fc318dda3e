# shellcheck shell=bash
# Sourced by the recipes for CI systems.
#
#   HLOFUZZ               the program (default: this checkout's launcher)
#   GITHUB_STEP_SUMMARY   if set, this file gets the summary too

# shellcheck source=ci/toolchain.sh
source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"

hlofuzz=${HLOFUZZ:-$source_dir/hlofuzz}
# The worst exit status so far. A recipe writes its reports before it fails.
status=0

step() {
  local result=0
  "$hlofuzz" "$@" || result=$?
  ((result <= status)) || status=$result
}

publish() {
  [[ -z ${GITHUB_STEP_SUMMARY:-} || ! -e $1 ]] || cat "$1" >>"$GITHUB_STEP_SUMMARY"
}

# report_on FOLDER: its results as report.html, junit.xml and summary.md.
report_on() {
  step report --out "$1" --junit "$1/junit.xml" --markdown "$1/summary.md" >/dev/null
  publish "$1/summary.md"
}

# Results that are left from an earlier run would pass for this one's.
claim_folder() {
  [[ ! -e $1 || -z $(ls -A -- "$1") ]] || die "$1 is not empty"
  mkdir -p -- "$1"
}
