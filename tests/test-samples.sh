#!/usr/bin/env bash
# Runs each program in the README and the guides, in an empty folder. If the line "It prints:" and
# another block follow a program, that is what it must print.
# shellcheck source=tests/support/tap.sh
. "$G_TEST_SRCDIR/support/tap.sh"
# shellcheck source=tests/support/samples.sh
. "$G_TEST_SRCDIR/support/samples.sh"

read -ra cc <<<"$SAMPLE_CC"
read -ra flags < <(pkg-config --cflags --libs gio-2.0 OpenCL)
flags+=(-I"$top_srcdir" -I"$top_builddir" -L"$top_builddir/.libs" -lgocl-1.0 -lm)

# Prints what a program needs that is not here.
find_missing() {
  if grep -qE 'GoclPixbuf|\.(jpg|png)' "$1" && [ ! -f "$top_builddir/libgocl-pixbuf-1.0.la" ]; then
    echo gdk-pixbuf
    return
  fi
  case $1 in
    *.js) [ -n "${GJS:-}" ] && [ -f "$top_builddir/Gocl-1.0.typelib" ] || echo "GJS or introspection" ;;
    *.vala) [ -n "${VALAC:-}" ] || echo Vala ;;
    *.python)
      if [ -z "${PYTHON:-}" ]; then
        echo "Python with PyGObject"
      elif grep -q '^import numpy' "$1" && ! "$PYTHON" -c 'import numpy' 2>/dev/null; then
        echo NumPy
      fi
      ;;
  esac
}

run() {
  local source=$PWD/$1 command=("$PWD/program") package=gocl-1.0 more
  case $source in
    *.c) "${cc[@]}" -Wall -Werror "$source" "${flags[@]}" -o program ;;
    *.js) command=("$GJS" -m "$source") ;;
    *.python) command=("$PYTHON" "$source") ;;
    *.vala)
      if grep -q GoclPixbuf "$1"; then
        package=gocl-pixbuf-1.0
        read -ra more < <(pkg-config --cflags --libs gdk-pixbuf-2.0)
        flags+=(-I"$top_srcdir/pixbuf" -lgocl-pixbuf-1.0 "${more[@]}")
      fi
      "$VALAC" --fatal-warnings --ccode --vapidir="$top_builddir" --pkg="$package" "$1"
      "${cc[@]}" -w "${source%.vala}.c" "${flags[@]}" -o program
      ;;
  esac
  cd "$(mktemp -d)"
  G_DEBUG=fatal-warnings timeout 120 "${command[@]}" </dev/null >"$source.printed"
  [ ! -f "$source.out" ] || diff "$source.out" "$source.printed"
}

refuse_tag() {
  echo "Tag a program c, js, python or vala, and anything else sh, opencl, json or text."
  false
}

shopt -s nullglob
for page in "$top_srcdir"/*.md "$top_srcdir"/docs/reference/*.md; do
  for sample in $(extract "$page"); do
    line=${sample##*-}
    name="${page##*/}:${line%%.*}, in ${sample##*.}"
    case $sample in
      *.sh | *.opencl | *.json | *.text) ;;
      *.c | *.js | *.python | *.vala)
        missing=$(find_missing "$sample")
        if [ -n "$missing" ]; then skip "$name" "$missing is not installed"; else check "$name" run "$sample"; fi
        ;;
      *) check "$name" refuse_tag ;;
    esac
  done
done
check 'the guides have programs' test "$tap_count" -gt 0
finish
