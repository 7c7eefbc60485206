#!/bin/sh
# Makes the configure script and runs it with the given arguments, unless NOCONFIGURE is set.
set -eu
srcdir=$(dirname "$0")
autoreconf --install "$srcdir"
[ -n "${NOCONFIGURE:-}" ] || exec "$srcdir/configure" "$@"
