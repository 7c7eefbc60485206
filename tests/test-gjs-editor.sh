#!/usr/bin/env bash
# Runs examples/editor.js under Xvfb, in one process with the checks of support/editor-checks.js.
# GOCL_TEST_PHOTO=4000x3000 sets the photo's size. GOCL_TEST_SCREENSHOT=PATH saves the README's picture.
set -eu

if ! command -v xvfb-run >/dev/null; then
  echo "1..0 # SKIP this needs xvfb-run"
  exit
fi

# A sunset over four ranges of hills, with a little grain.
landscape='#define U ((float) x / width)
#define V ((float) y / height)
#define RIDGE(k) (0.47f + 0.11f * k + 0.05f * sin (U * (5 + k) + 2.1f * k) + 0.018f * sin (U * 23 + 5 * k) + 0.005f * sin (U * 71 + k))
#define HILL(k) mix ((float3) (0.55f, 0.36f, 0.50f), (float3) (0.04f, 0.10f, 0.16f), k / 3.0f) + 0.9f * (V - RIDGE (k)) * (float3) (0.7f, 0.5f, 0.4f)
#define SUN length ((float2) (1.33f * (U - 0.66f), V - 0.36f))
#define SKY mix ((float3) (0.16f, 0.27f, 0.52f), (float3) (0.95f, 0.62f, 0.40f), 1.8f * V) + (0.35f * exp (-7 * SUN) + 1 - smoothstep (0.058f, 0.062f, SUN)) * (float3) (1, 0.8f, 0.45f)
#define GRAIN 0.003f * sin ((float) ((x * 7919 + y * 104729 + x * y) % 6283))
(float4) ((V > RIDGE (3) ? HILL (3) : V > RIDGE (2) ? HILL (2) : V > RIDGE (1) ? HILL (1) : V > RIDGE (0) ? HILL (0) : SKY) + GRAIN, 1)'
echo 'P3 1 1 255  0 0 0 ' >dot.ppm
"$G_TEST_BUILDDIR/../tools/gocl" picture dot.ppm "resize=${GOCL_TEST_PHOTO:-1600x1200},nearest" \
  "map=$(cc -E -P -x c - <<<"$landscape")" -s quality=95 -o sunset.jpg

ln -s "$G_TEST_SRCDIR/.." source
printf "import './source/%s';\n" tests/support/editor-checks.js examples/editor.js >both.js

export GDK_BACKEND=x11 GSK_RENDERER=cairo GTK_A11Y=none GIO_USE_VFS=local GSETTINGS_BACKEND=memory \
  DBUS_SESSION_BUS_ADDRESS=disabled: G_DEBUG=fatal-criticals
xvfb-run -a -s '-screen 0 1280x800x24' "${GJS:-gjs}" -m both.js sunset.jpg result.png
