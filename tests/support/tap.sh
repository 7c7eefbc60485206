# shellcheck shell=bash
# TAP for shell tests: call "check NAME COMMAND..." or "skip NAME REASON" for each, then "finish".

# shellcheck disable=SC2034 # for the tests
top_srcdir=$G_TEST_SRCDIR/.. top_builddir=$G_TEST_BUILDDIR/..
tap_count=0

# The command runs in a subshell that ends at its first failure.
check() {
  local name=$1 output status
  shift
  tap_count=$((tap_count + 1))
  output=$(set -e -o pipefail; "$@" 2>&1)
  status=$?
  [ -z "$output" ] || printf '# %s\n' "${output//$'\n'/$'\n'# }"
  if [ "$status" = 0 ]; then
    echo "ok $tap_count $name"
  else
    echo "not ok $tap_count $name"
  fi
}

skip() {
  tap_count=$((tap_count + 1))
  echo "ok $tap_count $1 # SKIP $2"
}

finish() {
  echo "1..$tap_count"
}

# COMMAND...: shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || { tail -n 30 <<<"$output"; false; }
}

# TEXT COMMAND...: the command succeeds, and prints that text.
prints() {
  local printed
  printed=$("${@:2}")
  diff <(echo "$1") <(echo "$printed")
}

# FUNCTION: runs the checks of a script that "make check" does not run, and fails if one does.
run_without_harness() {
  "$1" | tee results.tap
  grep -q '^1\.\.' results.tap && ! grep -q '^not ok' results.tap
}
