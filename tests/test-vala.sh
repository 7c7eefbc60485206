#!/usr/bin/env bash
# Compiles Vala programs against the VAPI, and runs them.

# shellcheck source=tests/support/tap.sh
. "$G_TEST_SRCDIR/support/tap.sh"

# Vala's C is not free of warnings, but a handle taken for a number would be an error in GCC 14.
compile() {
  local flags
  "$VALAC" --fatal-warnings --ccode --vapidir="$top_builddir" --pkg=gocl-1.0 \
    --basedir="$(dirname "$1")" --directory=. "$1"
  read -ra flags < <(pkg-config --cflags --libs gio-2.0 OpenCL)
  "$top_builddir/libtool" --silent --tag=CC --mode=link "${cc[@]}" -Werror=int-conversion \
    -Werror=implicit-function-declaration -I"$top_srcdir" -I"$top_builddir" \
    "$(basename "$1" .vala).c" "$top_builddir/libgocl-1.0.la" "${flags[@]}" -o program 2>errors ||
    { cat errors; false; }
}

example_prints() {
  compile "$top_srcdir/examples/hello.vala"
  diff <(printf '2\n4\n6\n') <(./program)
}

runs() {
  compile "$G_TEST_SRCDIR/support/$1"
  ./program
}

# Each of Gocl's arrays frees its elements.
arrays_own_their_elements() {
  if grep 'GenericArray<weak' "$top_builddir/gocl-1.0.vapi"; then false; fi
}

if [ -z "${VALAC:-}" ]; then
  echo "1..0 # SKIP Vala is not installed"
  exit
fi
read -ra cc <<<"$VALA_CC"
check "the example yields and prints its result" example_prints
check "errors are thrown, handles are pointers and wait lists are optional" runs calls.vala
check "images are described and parted by structs" runs images.vala
check "calls and graphs take lists of values and slots" runs graphs.vala
check "arrays own their elements" arrays_own_their_elements
finish
