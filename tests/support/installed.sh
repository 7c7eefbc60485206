# shellcheck shell=bash
# Uses an installed Gocl as a user would. CC, GJS, PYTHON, VALAC and GI_DOCGEN name the tools, and
# are empty for those that are missing.
# shellcheck source=tests/support/tap.sh
. "$G_TEST_SRCDIR/support/tap.sh"
# shellcheck source=tests/support/samples.sh
. "$G_TEST_SRCDIR/support/samples.sh"

compile() {
  local cc flags
  read -ra cc <<<"$CC"
  read -ra flags < <(pkg-config --cflags --libs gocl-1.0 "${@:2}")
  "${cc[@]}" -Wall -Wextra -Werror "$1.c" "${flags[@]}" -o "$1"
}

c_examples_work() {
  for example in hello-sync hello-async; do
    compile $example
    prints 2,4,6 ./$example
  done
  [[ $(realpath "$(ldd hello-sync | awk '/libgocl-1.0/ { print $3 }')") == "$prefix"/lib/* ]]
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
  test -s "$prefix"/share/man/man1/gocl.1*
  test -s "$prefix/share/bash-completion/completions/gocl"
}

plugin_works() {
  quietly gst-launch-1.0 videotestsrc num-buffers=1 pattern=white ! video/x-raw,format=RGBA,width=1,height=1 ! \
    goclexposure stops=-2 ! filesink location=frame
  prints '  64  64  64 255' od -An -tu1 frame
  gst-inspect-1.0 gocl | grep -F "$prefix/lib/"
}

readme_scripts_work() {
  local script count=0
  for script in $(extract "$top_srcdir/README.md"); do
    case $script in
      *.js) G_DEBUG=fatal-warnings "$GJS" -m "$script" >printed ;;
      *.python) G_DEBUG=fatal-warnings "$PYTHON" "$script" >printed ;;
      *) continue ;;
    esac
    [ ! -f "$script.out" ] || diff "$script.out" printed
    count=$((count + 1))
  done
  ((count > 0))
}

# Takes what the case needs, whether that is here, its name and its command.
check_with() {
  if [ -n "$2" ]; then check "${@:3}"; else skip "$3" "$1 is not installed"; fi
}

# PREFIX: runs the checks in the current folder.
check_installation() {
  local prefix=$1 pixbuf
  pixbuf=$(pkg-config --silence-errors --modversion gdk-pixbuf-2.0)
  cp "$top_srcdir"/examples/*.{c,cl,js,py,vala} .

  check 'the C examples build through pkg-config and run' c_examples_work
  check_with 'GJS, PyGObject or gdk-pixbuf' "${GJS:+${PYTHON:+$pixbuf}}" "the README's scripts run" readme_scripts_work
  check_with gdk-pixbuf "$pixbuf" 'the C blur writes a picture' c_blur_works
  check_with GJS "$GJS" 'the GJS examples run' gjs_examples_work
  check_with PyGObject "$PYTHON" 'the Python example runs' prints '[2.0, 4.0, 6.0]' "$PYTHON" hello.py
  check_with PyGObject "$PYTHON" 'the Python package has tensors' \
    prints '[0 2 4]' "$PYTHON" -c 'import gocl.array_api as xp; print(2 * xp.arange(3))'
  check_with Vala "$VALAC" 'the Vala example builds and runs' vala_example_works
  check_with gdk-pixbuf "$pixbuf" 'the command lists devices and runs a kernel' command_works
  check_with GStreamer "$(pkg-config --exists gstreamer-video-1.0 && command -v gst-launch-1.0)" \
    'the GStreamer plugin filters a frame' plugin_works
  check_with gi-docgen "$GI_DOCGEN" 'the manual is installed' test -s "$prefix/share/doc/gocl-1.0/overview.html"
}
