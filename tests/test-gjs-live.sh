#!/usr/bin/env bash
# Runs examples/live.js under Xvfb, in one process with the checks of support/live-checks.js.
# GOCL_TEST_SCREENSHOT=PATH also saves the picture for the manual.
set -eu

if ! command -v xvfb-run >/dev/null || ! "${GJS:-gjs}" -c \
  'imports.gi.versions.Gtk = "4.0"; imports.gi.Gtk;' 2>/dev/null; then
  echo "1..0 # SKIP this needs xvfb-run and the typelib of GTK 4"
  exit
fi

cp "$G_TEST_SRCDIR/../examples/live.cl" .
chmod u+w live.cl
ln -s "$G_TEST_SRCDIR/.." source
printf "import './source/%s';\n" tests/support/live-checks.js examples/live.js >both.js

export GDK_BACKEND=x11 GSK_RENDERER=cairo GTK_A11Y=none GIO_USE_VFS=local GSETTINGS_BACKEND=memory \
  DBUS_SESSION_BUS_ADDRESS=disabled: G_DEBUG=fatal-criticals
xvfb-run -a -s '-screen 0 1024x768x24' "${GJS:-gjs}" -m both.js live.cl
