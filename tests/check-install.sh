#!/usr/bin/env bash
# "make check-install": installs a release tarball under a fresh prefix, removes the sources, and uses
# what was installed with the settings that the manual tells users to make.
# shellcheck source=tests/support/installed.sh
. "$G_TEST_SRCDIR/support/installed.sh"

prefix=$PWD/prefix
unset MAKEFLAGS MAKELEVEL GI_TYPELIB_PATH GJS_PATH GST_PLUGIN_PATH PYTHONPATH

install_tarball() {
  mkdir source
  tar -xf "$TARBALL" -C source --strip-components=1
  cd source
  quietly ./configure --prefix="$prefix" --disable-dependency-tracking CFLAGS=-O0
  quietly make -j"$(nproc)"
  quietly make install ${GI_DOCGEN:+install-html}
  cd ..
  rm -rf source
}

# Only the settings of git, CI and the linters may stay behind.
tarball_is_complete() {
  comm -23 <(git -C "$top_srcdir" ls-files | sort) <(tar -tf "$TARBALL" | cut -d/ -f2- | sort) |
    sed -E '/(^|\/)\.|^(build-aux\/lint|.*\/environment\.d\.ts|eslint\.config\.mjs|package(-lock)?\.json|tsconfig\.json)$/d' |
    diff /dev/null -
}

main() {
  if [ -e "$top_srcdir/.git" ]; then
    check 'the tarball has every file of the repository' tarball_is_complete
  else
    skip 'the tarball has every file of the repository' 'this is not a git checkout'
  fi
  check 'it builds and installs' install_tarball

  # shellcheck source=/dev/null
  . <(sed -n '/^prefix=/,/^```/{/^export /p}' "$top_srcdir/docs/reference/getting-started.md")
  check_installation "$prefix"
  finish
}

run_without_harness main
