#!/usr/bin/env bash
# "make check-meson": builds a program that has the release tarball as a Meson subproject, and
# compares what Meson builds and installs with what Autotools does.
# shellcheck source=tests/support/tap.sh
. "$G_TEST_SRCDIR/support/tap.sh"

unset MAKEFLAGS MAKELEVEL
prefix=$PWD/prefix

build() {
  mkdir -p subprojects/gocl
  tar -xf "$TARBALL" -C subprojects/gocl --strip-components=1
  cp "$G_TEST_SRCDIR/meson/meson.build" "$top_srcdir/examples/hello-sync.c" .
  quietly meson setup build --prefix="$prefix" --libdir=lib --buildtype=plain --force-fallback-for=gocl \
    -Dgocl:werror=true --fatal-meson-warnings
  quietly ninja -C build -j"$(nproc)" install
}

# LIBRARY: its name, and its symbols with their versions. Imports differ if a feature was left out.
describe_library() {
  objdump -p "$1" | awk '$1 == "SONAME"'
  nm -D --defined-only --format=just-symbols "$1"
  nm -D --undefined-only --format=just-symbols "$1" | sed -nE '/^(cl[A-Z]|epoxy_|__cxa_thread)/p'
}

describe_gir() {
  PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=$top_srcdir/bindings/gjs "$G_TEST_SRCDIR/released/describe-gir.py" "$1"
}

# FUNCTION AUTOTOOLS-FILE MESON-FILE
same() {
  "$1" "$2" >autotools.txt
  "$1" "$3" >meson.txt
  diff autotools.txt meson.txt
}

installation_works() {
  local flags
  export PKG_CONFIG_PATH=$prefix/lib/pkgconfig LD_LIBRARY_PATH=$prefix/lib
  read -ra flags < <(pkg-config --cflags --libs gocl-1.0)
  cc -Werror hello-sync.c "${flags[@]}" -o hello
  prints 2,4,6 ./hello
}

main() {
  local file
  check 'a project builds with Gocl as its subproject' build
  check 'its program runs in the build folder' prints 2,4,6 build/hello
  check 'the installed headers and library work through pkg-config' installation_works
  check 'the helper programs are installed' diff <(ls "$top_builddir/.libs/gocl-1.0") <(ls "$prefix/lib/gocl-1.0")
  [ ! -f "$top_builddir/gst/libgstgocl.la" ] || check 'the GStreamer plugin loads' quietly \
    env LD_LIBRARY_PATH="$prefix/lib" gst-inspect-1.0 "$prefix/lib/gstreamer-1.0/libgstgocl.so"
  for file in "$top_builddir"/.libs/libgocl*.so; do
    check "${file##*/} has the symbols that Autotools gives it" same describe_library "$file" "$prefix/lib/${file##*/}"
  done
  for file in "$top_builddir"/Gocl*.gir; do
    check "${file##*/} says what that of Autotools says" same describe_gir "$file" "$prefix/share/gir-1.0/${file##*/}"
  done
  finish
}

run_without_harness main
