#!/usr/bin/env bash
# "make check-install": installs a release tarball, and a clone of the last commit, each under a fresh
# prefix. Then it removes their trees, and uses what was installed as a user would.
# shellcheck source=tests/support/tap.sh
. "$G_TEST_SRCDIR/support/tap.sh"

work=$PWD
unset MAKEFLAGS MAKELEVEL GI_TYPELIB_PATH GJS_PATH PYTHONPATH
read -ra cc <<<"$CC"

quietly() {
  "$@" >"$work/log" 2>&1 || { tail -n 20 "$work/log"; false; }
}

# Takes the script that configures the folder "source".
install_source() {
  cd source
  quietly "$1" --prefix="$prefix" --disable-dependency-tracking CFLAGS=-O0
  quietly make -j"$(nproc)"
  quietly make install ${GI_DOCGEN:+install-html}
  cd ..
  mkdir examples
  cp source/examples/*.{c,cl,js,py,vala} examples
  rm -rf source
}

install_tarball() {
  mkdir source
  tar -xf "$TARBALL" -C source --strip-components=1
  install_source ./configure
}

install_clone() {
  git -c advice.detachedHead=false clone --quiet "$top_srcdir" source
  install_source ./autogen.sh
}

# Runs a command among the examples, with the settings that the manual tells users to make.
as_user() {
  cd examples
  # shellcheck source=/dev/null
  . <(sed -n '/^prefix=/,/^```/{/^export /p}' "$top_srcdir/docs/reference/getting-started.md")
  "$@"
}

prints() {
  local printed
  printed=$("${@:2}")
  diff <(echo "$1") <(echo "$printed")
}

compile() {
  local flags
  read -ra flags < <(pkg-config --cflags --libs gocl-1.0 "${@:2}")
  "${cc[@]}" -Wall -Wextra -Werror "$1.c" "${flags[@]}" -o "$1"
}

c_examples_work() {
  for example in hello-sync hello-async; do
    compile $example
    prints 2,4,6 ./$example
  done
  ldd hello-sync | grep -F "$prefix/lib/libgocl-1.0.so" >/dev/null
}

blurs() {
  rm -f blurred.png
  quietly "$@"
  prints PNG dd if=blurred.png bs=1 skip=1 count=3 status=none
}

c_blur_works() {
  compile blur gdk-pixbuf-2.0
  blurs ./blur
}

gjs_examples_work() {
  prints 2,4,6 "$GJS" -m hello.js
  blurs "$GJS" -m blur.js
}

vala_example_works() {
  quietly "$VALAC" --pkg gocl-1.0 hello.vala
  prints $'2\n4\n6' ./hello
}

command_works() {
  prints "$prefix/bin/gocl" command -v gocl
  quietly gocl devices
  echo 'kernel void scale (global float *x, float by) { x[get_global_id (0)] *= by; }' >scale.cl
  prints $'2\n4\n6' gocl run scale.cl x=1,2,3 by=2 -o x 2>/dev/null
  test -s "$prefix/share/man/man1/gocl.1"
  test -s "$prefix/share/bash-completion/completions/gocl"
}

# Takes what the case needs, whether that is here, its name and its command.
check_with() {
  if [ -n "$2" ]; then check "$origin: $3" as_user "${@:4}"; else skip "$origin: $3" "$1 is not installed"; fi
}

check_origin() {
  local origin=$1 prefix=$work/$1/prefix pixbuf
  pixbuf=$(pkg-config --silence-errors --modversion gdk-pixbuf-2.0)
  mkdir "$work/$origin" && cd "$work/$origin" || exit

  check "$origin: it builds and installs" "install_$origin"
  [ -d examples ] || return
  check "$origin: the C examples build through pkg-config and run" as_user c_examples_work
  check_with gdk-pixbuf "$pixbuf" 'the C blur writes a picture' c_blur_works
  check_with GJS "$GJS" 'the GJS examples run' gjs_examples_work
  check_with PyGObject "$PYTHON" 'the Python example runs' prints '[2.0, 4.0, 6.0]' "$PYTHON" hello.py
  check_with Vala "$VALAC" 'the Vala example builds and runs' vala_example_works
  check_with gdk-pixbuf "$pixbuf" 'the command lists devices and runs a kernel' command_works
  check_with gi-docgen "$GI_DOCGEN" 'the manual is installed' test -s "$prefix/share/doc/gocl-1.0/overview.html"
}

# Only the settings of git, CI and the linters may stay behind.
tarball_is_complete() {
  comm -23 <(git -C "$top_srcdir" ls-files | sort) <(tar -tf "$TARBALL" | cut -d/ -f2- | sort) |
    sed -E '/(^|\/)\.|^(build-aux\/lint|.*\/environment\.d\.ts|eslint\.config\.mjs|package(-lock)?\.json|tsconfig\.json)$/d' |
    diff /dev/null -
}

main() {
  check_origin tarball
  if [ -e "$top_srcdir/.git" ]; then
    check 'the tarball has every file of the repository' tarball_is_complete
    check_origin clone
  else
    skip 'a clone installs and works' 'this is not a git checkout'
  fi
  finish
}

# No TAP driver reads this test, so its status must tell.
main | tee "$work/results"
grep -q '^1\.\.' "$work/results" && ! grep -q '^not ok' "$work/results"
