# shellcheck shell=bash

# Writes each block of a page to PAGE-LINE.TAG, or to the .out file of its program. Prints the former names.
extract() {
  awk -v page="$(basename "$1" .md)" '
    /^ *```/ && file { close(file); file = ""; next }
    /^ *```/ {
      indent = index($0, "`")
      if (is_output) file = program ".out"
      else print file = program = page "-" NR "." substr($1, 4)
      is_output = 0
      next
    }
    file { print substr($0, indent) >file; next }
    NF { is_output = $0 == "It prints:" }' "$1"
}
