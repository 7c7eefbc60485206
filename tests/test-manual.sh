#!/usr/bin/env bash
# Builds the manual, and checks that it is complete and that its links hold.
# shellcheck source=tests/support/tap.sh
. "$G_TEST_SRCDIR/support/tap.sh"

manual=$top_builddir/docs/gocl-1.0
guides=("$top_srcdir"/docs/reference/*.md)

# Fails if its input has any line, and shows those.
none() {
  ! sed "s/^/$1: /" | grep .
}

symbols_have_text() {
  "$GI_DOCGEN" check --quiet --config="$top_builddir/docs/gocl.toml" "$top_builddir/Gocl-1.0.gir"
}

functions_have_pages() {
  comm -23 <(nm -D --defined-only "$top_builddir/.libs/libgocl-1.0.so" | grep -oP ' T \Kgocl_\w+' |
    grep -v '_get_type$' | sort) \
    <(grep -oP '"ident": ?"\K\w+' "$manual/index.json" | sort -u) | none 'no page'
}

guides_are_listed() {
  local page
  for page in "${guides[@]##*/}"; do
    page=${page%.md}.html
    grep -q "href=\"$page\"" "$manual/index.html" || echo "$page, in docs/Makefile.inc"
    [ "$page" = overview.html ] || grep -q "href=\"$page\"" "$manual/overview.html" || echo "$page, in overview.md"
  done | none 'not listed'
}

links_lead_somewhere() {
  local page link anchor
  cd "$manual"
  for page in "${guides[@]##*/}"; do
    page=${page%.md}.html
    grep -oP ' (href|src)="\K[^":]+(?=")' "$page" | sort -u | while IFS='#' read -r link anchor; do
      link=${link:-$page}
      [ -f "$link" ] && { [ -z "$anchor" ] || grep -q "id=\"$anchor\"" "$link"; } ||
        echo "$link${anchor:+#$anchor}, in $page"
    done
  done | none 'dead link'
}

# gi-docgen checks its own kind of link, but not a name in plain text.
named_functions_exist() {
  comm -23 <(grep -ohP '\bgocl_\w+(?=\(\))' "${guides[@]}" | sort -u) \
    <(grep -rohP '\bgocl_\w+(?= ?\()' --include='*.h' "$top_srcdir"/{gocl,gtk,pixbuf} | sort -u) | none 'not declared'
}

if [ -z "${GI_DOCGEN:-}" ]; then
  echo "1..0 # SKIP the manual needs gi-docgen and introspection"
  exit
fi
check 'the manual builds with no warning' env -u MAKEFLAGS "$MAKE" -s -C "$top_builddir" docs
check 'every symbol, parameter and result has its text' symbols_have_text
check 'every exported function has a page' functions_have_pages
check 'every guide is in the index and the overview' guides_are_listed
check 'links in the guides lead somewhere' links_lead_somewhere
check 'functions that the guides name exist' named_functions_exist
finish
