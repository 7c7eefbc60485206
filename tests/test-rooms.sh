#!/usr/bin/env bash
# Each folder includes only the headers of those below it.
# shellcheck source=tests/support/tap.sh
. "$G_TEST_SRCDIR/support/tap.sh"

# The headers that the C files of a folder include, as "FILE HEADER". Gocl's are named from the top.
includes() {
  local file header
  for file in "$top_srcdir/$1"/*.[ch]; do
    sed -n 's/^#include [<"]\(.*\)[>"].*/\1/p' "$file" | while read -r header; do
      for base in "$1" . gocl; do
        if [ -f "$top_srcdir/$base/$header" ]; then
          header=$(realpath --relative-to="$top_srcdir" "$top_srcdir/$base/$header")
          break
        fi
      done
      echo "${file##*/} $header"
    done
  done
}

# FOLDER PATTERN: it includes nothing that matches the Perl expression.
avoids() {
  local found
  found=$(includes "$1")
  [ -n "$found" ]
  ! grep -P " $2" <<<"$found"
}

check 'the engine uses no other room' avoids gocl/engine 'gocl/(?!engine/)'
check 'source uses only GLib and GIO' avoids gocl/source '(gocl/(?!source/)|CL/)'
check 'the classes do not use arrays' avoids gocl '(?<!gocl\.h )gocl/array/'
check 'arrays do not use source' avoids gocl/array 'gocl/source/'
for folder in bench examples tools; do
  check "$folder uses only the installed API" avoids "$folder" 'gocl/(?!gocl\.h)'
done
finish
