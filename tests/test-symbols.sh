#!/usr/bin/env bash
# The exports, the version script, the headers and the documentation name the same functions, and
# agree on the version that added each.
# shellcheck source=tests/support/tap.sh
. "$G_TEST_SRCDIR/support/tap.sh"

# [VERSION]: the exported functions, or those of one version node.
exported() {
  nm -D --defined-only "$top_builddir/.libs/libgocl-1.0.so" |
    sed -n "s/.* T \([^@]*\)@@GOCL_${1:-.*}\$/\1/p" | sort
}

recorded() {
  sed -n 's/^  \(gocl_[a-z0-9_]*\);$/\1/p' "$top_srcdir/gocl/libgocl.sym" | sort
}

# FLAG...: compiles standard input against the headers.
compile() {
  # shellcheck disable=SC2046 # a list of flags
  cc -I"$top_srcdir" -I"$top_builddir" $(pkg-config --cflags gio-2.0 OpenCL) "$@" -x c -
}

# [PATTERN]: the functions whose declaration matches, as a program written for 1.0 sees them.
declared() {
  compile -E -P -DGOCL_VERSION_MAX_ALLOWED=GOCL_VERSION_1_0 <<<'#include <gocl/gocl.h>' |
    tr '\n;' ' \n' | grep -F "${1:-}" | grep -oP '\bgocl_\w+(?= *\()' | sort -u
}

# [LINE]: the functions that have a doc comment, or those whose comment has that line.
documented() {
  find "$top_srcdir/gocl" -name '*.c' -exec awk -v line=" ${1:-*/}" '
    previous == "/**" { name = match($0, /^ \* gocl_[a-z0-9_]+:/) ? substr($0, 4, RLENGTH - 4) : "" }
    name != "" && $0 == line { print name; name = "" }
    { previous = $0 }' {} + | sort -u
}

# Newer introspection scanners, and the bindings that rely on them, pair the two by name.
missing_finishes() {
  comm -23 <(declared 'GAsyncReadyCallback callback' | sed 's/\(_async\)\?$/_finish/' | sort -u) <(declared)
}

# Types are documented under their own names, and all enumerations share one generated declaration.
without_types() {
  grep -v '_get_type$'
}

# MESSAGE CODE FLAG...: the code compiles cleanly, but gets that warning with the flags.
warns() {
  local message=$1 code="#include <gocl/gocl.h>"$'\n'"$2"
  shift 2
  compile -fsyntax-only -Werror -DGOCL_VERSION_MIN_REQUIRED=GOCL_VERSION_1_0 <<<"$code" || return 1
  compile -fsyntax-only "$@" <<<"$code" 2>&1 | grep -F "$message"
}

check_version() {
  compile -fsyntax-only <<'END'
#include <gocl/gocl-version.h>
#if !GOCL_CHECK_VERSION(0, 9, 9) || !GOCL_CHECK_VERSION(1, 0, 9) || !GOCL_CHECK_VERSION(1, 1, 0)
#error "an earlier version is refused"
#endif
#if GOCL_CHECK_VERSION(2, 0, 0) || GOCL_CHECK_VERSION(1, GOCL_MINOR_VERSION + 1, 0) || \
    GOCL_CHECK_VERSION(1, GOCL_MINOR_VERSION, GOCL_MICRO_VERSION + 1)
#error "a later version is accepted"
#endif
END
}

# FOLDER: of a library on top of libgocl.
exports_its_header() {
  diff <(nm -D --defined-only "$top_builddir/.libs/libgocl-$1-1.0.so" | sed -n 's/.* T \([^@]*\)@@.*/\1/p' | without_types | sort) \
    <(grep -oP "\bgocl_$1_\w+(?= \()" "$top_srcdir/$1/gocl-$1.h" | without_types | sort)
}

for folder in gst gtk pixbuf; do
  [ ! -f "$top_builddir/libgocl-$folder-1.0.la" ] ||
    check "libgocl-$folder exports what its header declares" exports_its_header "$folder"
done
check 'GOCL_1.0 holds what the version script records' diff <(exported 1.0) <(recorded)
check 'the library exports what the headers declare' diff <(exported) <(declared)
check 'every function is documented' diff <(exported | without_types) <(documented)
check 'what is new in 1.1 is declared GOCL_AVAILABLE_IN_1_1' \
  diff <(exported 1.1 | without_types) <(declared 'Not available before " "1" "." "1"' | without_types)
check 'what is new in 1.1 is documented as "Since: 1.1"' \
  diff <(exported 1.1 | without_types) <(documented '* Since: 1.1')
check 'every asynchronous function has a finish function of its name' diff /dev/null <(missing_finishes)
check 'GOCL_CHECK_VERSION compares all three numbers' check_version
check 'GOCL_VERSION_MAX_ALLOWED warns about a later function' \
  warns 'Not available before 1.1' 'GOCL_AVAILABLE_IN_1_1 int f (void); int g (void) { return f (); }' \
  -DGOCL_VERSION_MAX_ALLOWED=GOCL_VERSION_1_0
check 'GOCL_VERSION_MIN_REQUIRED decides what counts as deprecated' \
  warns "Use 'h' instead" 'GOCL_DEPRECATED_IN_1_1_FOR (h) int f (void); int g (void) { return f (); }' \
  -DGOCL_VERSION_MIN_REQUIRED=GOCL_VERSION_1_1
finish
