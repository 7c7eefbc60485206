# shellcheck shell=bash

# PAGE: writes the page's blocks to files in the current folder, with the photo that samples may use.
# Prints the name of each sample, which is PAGE-LINE.TAG. What it must print is in that name plus ".out".
# "Samples in the manual", in docs/reference/testing.md, has the rules.
extract() {
  # shellcheck disable=SC2154 # from tap.sh
  install -m 644 "$top_srcdir/docs/reference/photo.jpg" .
  awk -v page="$(basename "$1" .md)" '
    function choose_file(first_line) {
      if (intro == "It prints:") return program ".out"
      if (match(intro, /as `[^`]+`:$/)) return substr(intro, RSTART + 4, RLENGTH - 6)
      if (tag !~ /^(js|python)$/ || first_line ~ /^(import|from) / || !(tag in latest))
        print latest[tag] = page "-" (NR - 1) "." tag
      return program = latest[tag]
    }
    /^ *```/ { indent = index($0, "`"); tag = substr($1, 4); inside = !inside; if (!inside) file = intro = ""; next }
    !inside { if (NF) intro = $0; next }
    { line = substr($0, indent); if (!file) file = choose_file(line); print line >file }
    sub(/.*(\/\/|#) Prints: /, "", line) { print line >(program ".out") }' "$1"
}
