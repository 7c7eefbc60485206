#!/usr/bin/env bash
# Runs examples/video.js under Xvfb, in one process with the checks of support/video-checks.js.
# GOCL_TEST_VIDEO=PATH plays that file. GOCL_TEST_SCREENSHOT=PATH saves the picture for the manual.
set -eu

if ! command -v xvfb-run >/dev/null; then
  echo "1..0 # SKIP this needs xvfb-run"
  exit
fi

cp "$G_TEST_SRCDIR/../examples/video.cl" .
chmod u+w video.cl
ln -s "$G_TEST_SRCDIR/.." source
printf "import './source/%s';\n" tests/support/video-checks.js examples/video.js >both.js

export GDK_BACKEND=x11 GSK_RENDERER=cairo GTK_A11Y=none GIO_USE_VFS=local GSETTINGS_BACKEND=memory \
  DBUS_SESSION_BUS_ADDRESS=disabled: G_DEBUG=fatal-criticals
xvfb-run -a -s '-screen 0 1024x768x24' "${GJS:-gjs}" -m both.js video.cl ${GOCL_TEST_VIDEO:+"$GOCL_TEST_VIDEO"}
