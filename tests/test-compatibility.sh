#!/usr/bin/env bash
# The library and its introspection data keep all that the last release promised.
# shellcheck source=tests/support/tap.sh
. "$G_TEST_SRCDIR/support/tap.sh"

released=$G_TEST_SRCDIR/released
gir=$top_builddir/Gocl-1.0.gir

# These two compare the build with the release, after changing the build's description by a sed script.
keeps_abi() {
  xz -dc "$released/libgocl.abi.xz" >released.abi
  sed "${1:-}" built.abi >changed.abi
  abidiff --no-default-suppression --no-added-syms released.abi changed.abi
}

keeps_gir() {
  sed "${1:-}" "$gir" >changed.gir
  PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=$top_srcdir/bindings/gjs "$released/describe-gir.py" changed.gir >built.txt
  ! grep -vxFf built.txt "$released/Gocl.txt" | sed 's/^/Lost: /' | grep .
}

# WORDS COMMAND...: the comparison fails, and its report has those words.
reports() {
  if "${@:2}" >report; then false; else grep -qF "$1" report; fi
}

check_abi() {
  command -v abidiff >/dev/null || { skip "$1" 'abidiff is not installed'; return; }
  [ "$(uname -m)" = x86_64 ] || { skip "$1" 'the ABI is recorded for x86-64 only'; return; }
  if [ ! -f built.abi ]; then
    readelf --debug-dump=info "$top_builddir/.libs/libgocl-1.0.so" | grep -q DW_TAG_structure_type ||
      { skip "$1" 'the library was built without -g'; return; }
    "$released/describe-abi" "$top_srcdir" "$top_builddir" >built.abi
  fi
  check "$@"
}

check_gir() {
  if [ -f "$gir" ]; then check "$@"; else skip "$1" 'introspection was not built'; fi
}

check_abi 'the ABI is that of the release, or more' keeps_abi
check_abi 'a removed function is reported' reports gocl_queue_marker keeps_abi \
  "/<elf-symbol name='gocl_queue_marker'/d; /<function-decl name='gocl_queue_marker'/,/<\/function-decl>/d"
check_abi 'a public struct that has grown is reported' reports GoclImageDesc keeps_abi \
  "/<class-decl name='_GoclImageDesc'/s/size-in-bits='448'/size-in-bits='512'/"
check_abi 'a renumbered enumerator is reported' reports GOCL_IMAGE_TYPE_IMAGE3D keeps_abi \
  "s/'GOCL_IMAGE_TYPE_IMAGE3D' value='1'/'GOCL_IMAGE_TYPE_IMAGE3D' value='9'/"

check_gir 'the introspection data is that of the release, or more' keeps_gir
check_gir 'a hidden method is reported' reports Gocl.Queue.marker keeps_gir \
  's/<method name="marker"/& introspectable="0"/'
check_gir 'a parameter that no longer takes null is reported' reports 'accepts null' keeps_gir 's/ nullable="1"//'
check_gir 'a change of ownership is reported' reports full keeps_gir 's/ownership="full"/ownership="none"/'
check_gir 'a property that became read-only is reported' reports 'can be set' keeps_gir 's/ writable="1"//'
finish
