#!/usr/bin/env bash
# Each folder of the library includes and calls only the layers below it. docs/reference/architecture.md
# has the picture.
# shellcheck source=tests/support/tap.sh
. "$G_TEST_SRCDIR/support/tap.sh"

# Each line has a folder, and the folders that it may use, together with all that those may use.
layers='util
source util
driver util
engine driver
memory engine
program memory source
remote memory
api/core engine
api/memory api/core memory
api/program api/memory program
gl api/program
pool api/program
resources api/program remote
array api/program
graph api/program
tensor array graph
picture tensor'

# Of the core, only this file uses remote. It starts the remote devices before it lists devices.
exception='gocl/api/core/gocl-device-list.c gocl/remote/'

sources() {
  (cd "$top_srcdir" && find gocl -mindepth 2 -name '*.[ch]' ! -path gocl/array/gocl-array.h | sort)
}

# FILE...: prints "FILE HEADER" for each private header of the library that they include.
list_includes() {
  local file header base
  cd "$top_srcdir"
  grep -H '^ *# *include' "$@" | sed -E 's/:[^<"]*[<"]([^>"]*).*/ \1/' | while read -r file header; do
    for base in . "${file%/*}" gocl; do
      [ -f "$base/$header" ] || continue
      [[ $base == . && $header != *..* ]] || header=$(realpath --relative-to=. "$base/$header")
      [[ $header != gocl/*/* ]] || echo "$file $header"
      break
    done
  done | grep -vFf <(sed -n 's/^\t\(gocl\/.*\.h\) \\$/ \1/p' gocl/Makefile.inc) || true
}

# Prints "FILE OTHER SYMBOL" for each symbol of another file that the object of a source uses.
list_calls() {
  local file object objects=()
  for file in $(sources); do
    object=${file%/*}/.libs/$(basename "$file" .c).o
    [ ! -f "$top_builddir/$object" ] || objects+=("$object")
  done
  (cd "$top_builddir" && nm -A -P --extern-only "${objects[@]}") | sed 's,/\.libs/,/,; s/\.o:/.c/' |
    awk '$3 == "U" { users[++n] = $1; symbols[n] = $2; next } { owners[$2] = $1 }
         END { for (i = 1; i <= n; i++) if (symbols[i] in owners) print users[i], owners[symbols[i]], symbols[i] }'
}

# Reads lines that begin with two files, and prints those in which the first may not use the second.
find_violations() {
  grep -vF "$exception" | awk -v layers="${layers//$'\n'/;}" '
    function layer_of(file) {
      sub(/^gocl\//, "", file)
      while (sub(/\/[^\/]*$/, "", file)) if (file in uses) return file
      return "none"
    }
    BEGIN {
      count = split(layers, lines, ";")
      for (i = 1; i <= count; i++) {
        n = split(lines[i], words, " ")
        uses[words[1]] = " " words[1] " "
        for (k = 2; k <= n; k++) uses[words[1]] = uses[words[1]] uses[words[k]]
      }
    }
    { from = layer_of($1); to = layer_of($2) }
    from == "none" || !index(uses[from], " " to " ")' || true
}

# LEAST COMMAND...: the command lists at least so many edges, and none of them goes up.
goes_only_down() {
  local edges violations
  edges=$("${@:2}")
  [ "$(wc -l <<<"$edges")" -ge "$1" ]
  violations=$(find_violations <<<"$edges")
  echo "$violations"
  [ -z "$violations" ]
}

violations_are_found() {
  local bad='gocl/engine/sub/a.c gocl/memory/b.h
gocl/gl/a.c gocl/pool/b.c
gocl/api/core/a.c gocl/remote/b.c
gocl/new/a.c gocl/util/b.h'
  diff <(echo "$bad") <(printf '%s\n' "$bad" 'gocl/gl/a.c gocl/util/b.h' | find_violations)
}

uses_only_installed_headers() {
  local files found
  mapfile -t files < <(cd "$top_srcdir" && find "$1" -name '*.[ch]')
  found=$(list_includes "${files[@]}")
  echo "$found"
  [ -z "$found" ]
}

# libgocl itself must load where none of them is installed.
links_no_toolkit() {
  objdump -p "$top_builddir/.libs/libgocl-1.0.so" | awk '$1 == "NEEDED"' >needed
  grep -q libgio needed
  ! grep -E 'pixbuf|gtk|gst' needed
}

only_the_quirk_table_knows_drivers() {
  cd "$top_srcdir"
  diff <(echo gocl/driver/gocl-quirks.c) \
    <(sources | xargs grep -ilE '"(NVIDIA|Portable Computing[a-z ]*|pocl|rusticl|Oclgrind|Intel(\(R\))?|AMD|llvmpipe)"')
}

the_manual_lists_every_quirk() {
  cd "$top_srcdir"
  # shellcheck disable=SC2016 # the backticks are Markdown
  diff <(sed -n 's/^  \[GOCL_QUIRK_[A-Z0-9_]*\] = { "\([^"]*\)".*/\1/p' gocl/driver/gocl-quirks.c | sort) \
    <(sed -n 's/^| `\([a-z0-9-]*\)` |.*/\1/p' docs/reference/quirks.md | sort)
}

mapfile -t library < <(sources)
check 'an edge that goes up or sideways is found' violations_are_found
check 'no include goes up' goes_only_down 300 list_includes "${library[@]}"
check 'no call goes up' goes_only_down 1000 list_calls
for folder in bench examples gst gtk pixbuf tools; do
  check "$folder uses only the installed headers" uses_only_installed_headers "$folder"
done
check 'libgocl links none of gdk-pixbuf, GTK and GStreamer' links_no_toolkit
check 'only the quirk table knows the names of drivers' only_the_quirk_table_knows_drivers
check 'the manual lists every quirk' the_manual_lists_every_quirk
finish
