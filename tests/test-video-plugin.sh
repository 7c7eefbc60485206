#!/usr/bin/env bash
# The plugin as GStreamer's own tools load it. No pipeline here may fail: gst-launch-1.0 never ends if an
# error comes just before its main loop starts.
# shellcheck source=tests/support/tap.sh
. "$G_TEST_SRCDIR/support/tap.sh"
# shellcheck source=tests/support/samples.sh
. "$G_TEST_SRCDIR/support/samples.sh"

# With these, PoCL compiles each kernel once, and not again for its size or for Gocl's cache.
export GOCL_CACHE=0 POCL_WORK_GROUP_SPECIALIZATION=0
source=(videotestsrc num-buffers=5 ! 'video/x-raw,format=NV12,width=64,height=48' !)

# The dynamic linker says which libraries it opens, and a driver is one.
opens_a_driver() {
  LD_DEBUG=files LD_DEBUG_OUTPUT=$PWD/linker quietly "$@" || return 2
  grep -q 'dynamically loaded by .*libOpenCL' linker.*
}

loading_starts_no_driver() {
  local status=0
  opens_a_driver gst-inspect-1.0 goclblur || status=$?
  ((status == 1))
  opens_a_driver gst-launch-1.0 "${source[@]}" goclupload ! fakesink
}

# Gocl refuses this value before it uses the network, so the example shows that it is read.
the_variable_for_nodes_is_ignored() {
  export GOCL_REMOTES=127.0.0.1:no-port
  "$top_builddir/examples/hello-sync" >output 2>&1 && return 1
  grep -qiE 'remote|no-port' output
  quietly gst-launch-1.0 "${source[@]}" goclupload ! fakesink
}

three_elements_make_two_transfers() {
  GOCL_TRACE=trace.json GST_TRACERS=leaks G_DEBUG=fatal-warnings quietly gst-launch-1.0 "${source[@]}" \
    goclblur ! goclsaturation factor=2 ! goclconvert ! video/x-raw,width=32 ! fakesink
  prints 5 grep -cE '"cat": ?"write"' trace.json
  prints 5 grep -cE '"cat": ?"read"' trace.json
}

# A command of the guide, with a short source and no window.
sample_runs() {
  sed -i 's/videotestsrc/& num-buffers=2/; s/autovideosink/video\/x-raw,format=BGRx ! fakesink/' "$1"
  G_DEBUG=fatal-warnings quietly bash -e "$1"
}

if ! command -v gst-launch-1.0 >/dev/null; then
  echo "1..0 # SKIP gst-launch-1.0 is not installed"
  exit
fi
check 'loading the plugin starts no driver' loading_starts_no_driver
check 'GOCL_REMOTES does not reach the plugin' the_variable_for_nodes_is_ignored
check 'three elements make one upload and one download for each frame' three_elements_make_two_transfers
for sample in $(extract "$top_srcdir/docs/reference/video.md"); do
  [[ $sample != *.sh ]] || check "the guide's command at line ${sample//[^0-9]/} runs" sample_runs "$sample"
done
finish
