#!/usr/bin/env bash
# The exports, the version script, the headers and the documentation name the same functions.
# shellcheck source=tests/support/tap.sh
. "$G_TEST_SRCDIR/support/tap.sh"

exported() {
  nm -D --defined-only "$top_builddir/.libs/libgocl-1.0.so" | sed -n 's/.* T \([^@]*\).*/\1/p' | sort
}

recorded() {
  sed -n 's/^  \(gocl_.*\);$/\1/p' "$top_srcdir/gocl/libgocl.sym" | sort
}

declared() {
  # shellcheck disable=SC2046 # a list of flags
  cc -E -I"$top_srcdir" -I"$top_builddir" $(pkg-config --cflags gio-2.0 OpenCL) "$top_srcdir/gocl/gocl.h" |
    grep -oP '\bgocl_\w+(?= *\()' | sort -u
}

documented() {
  grep -rhoP '^ \* \Kgocl_\w+(?=:)' --include='*.c' "$top_srcdir/gocl" | sort -u
}

check 'the library exports what the version script records' diff <(exported) <(recorded)
check 'the library exports what the headers declare' diff <(exported) <(declared)
check 'every function is documented' diff <(exported | grep -vE '_get_type$') <(documented)
finish
