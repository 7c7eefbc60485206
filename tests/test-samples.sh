#!/usr/bin/env bash
# Runs the samples of the README and the manual, by the rules in docs/reference/testing.md.
# GOCL_TEST_PAGES="gjs python" takes only those pages, and GOCL_TEST_PICTURES=FOLDER gets the PNG files that they make.
# shellcheck source=tests/support/tap.sh
. "$G_TEST_SRCDIR/support/tap.sh"
# shellcheck source=tests/support/samples.sh
. "$G_TEST_SRCDIR/support/samples.sh"

# Lets the samples' commands find the build as they would find an installation.
imitate_installation() {
  local file folders="-I\"$top_srcdir\" -I\"$top_builddir\" -I\"$top_srcdir/pixbuf\" -I\"$top_srcdir/gtk\""
  mkdir -p prefix/{pkgconfig,vala}
  ln -s "$top_builddir" prefix/vala/vapi
  for file in "$top_builddir"/*/gocl*.pc; do
    sed "s|-L\${libdir}|-L\"$top_builddir/.libs\"|; s|^Cflags: .*|Cflags: $folders|" "$file" >"prefix/pkgconfig/${file##*/}"
  done
  export PATH=$top_builddir/tools:$PATH PKG_CONFIG_PATH=$PWD/prefix/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
  export XDG_DATA_DIRS=$PWD/prefix:${XDG_DATA_DIRS:-/usr/local/share:/usr/share}
}

# Prints what a sample needs that is not here.
find_missing() {
  if grep -qE 'GoclPixbuf|gocl-pixbuf|\.(jpg|png)|^gocl ' "$1" && [ ! -f "$top_builddir/libgocl-pixbuf-1.0.la" ]; then
    echo gdk-pixbuf
  elif grep -qE 'gi://Gtk|GoclGtk|gocl-gtk' "$1" && ! { [ -f "$top_builddir/libgocl-gtk-1.0.la" ] && hash xvfb-run; }; then
    echo "GTK 4 or Xvfb"
  elif grep -qE 'gst-launch|\bGst\b' "$1" && ! gst-inspect-1.0 --exists --atleast-version=1.1 goclfilter; then
    echo GStreamer
  elif grep -q imagefreeze "$1" && ! gst-inspect-1.0 --exists imagefreeze; then
    echo gst-plugins-good
  elif grep -q '^meson ' "$1" && ! hash meson; then
    echo Meson
  elif [[ $1 == *.js ]] && ! { [ -n "${GJS:-}" ] && [ -f "$top_builddir/Gocl-1.0.typelib" ]; }; then
    echo "GJS or introspection"
  elif { [[ $1 == *.vala ]] || grep -q '^valac ' "$1"; } && [ -z "${VALAC:-}" ]; then
    echo Vala
  elif [[ $1 == *.python ]] && [ -z "${PYTHON:-}" ]; then
    echo "Python with PyGObject"
  elif [[ $1 == *.python ]] && [ -z "$has_numpy" ]; then
    echo NumPy
  fi 2>/dev/null
}

# FILE OPTION...: builds ./program, with the libraries that the file mentions.
compile() {
  local cc flags
  read -ra cc <<<"$SAMPLE_CC"
  mapfile -t flags < <(grep -oE 'gocl-(pixbuf|gtk)' "$1" | sed 's/$/-1.0/')
  eval "flags=($(pkg-config --cflags --libs gocl-1.0 "${flags[@]}"))"
  "${cc[@]}" "$@" "${flags[@]}" -lm -o program
}

run() {
  local command=(./program) package=gocl-1.0
  case $1 in
    *.bash) command=(bash -e -o pipefail "$1") ;;
    *.c) compile "$1" -Wall -Werror ;;
    *.js)
      command=("$GJS" -m "$G_TEST_SRCDIR/support/run-module.js" "$1")
      if grep -q gi://Gtk "$1"; then
        cp "$G_TEST_SRCDIR/support/close-window.js" .
        printf "import './%s';\n" close-window.js "$1" >both.js
        command=(xvfb-run -a "$GJS" -m both.js)
      fi
      ;;
    *.python) command=("$PYTHON" "$1") ;;
    *.vala)
      if grep -q GoclPixbuf "$1"; then package=gocl-pixbuf-1.0; fi
      "$VALAC" --fatal-warnings --ccode --pkg="$package" "$1"
      compile "${1%.vala}.c" -w
      ;;
  esac
  G_DEBUG=fatal-warnings timeout 120 "${command[@]}" </dev/null >printed
  [ ! -f "$1.out" ] || diff "$1.out" printed
}

refuse_tag() {
  echo "Tag a sample that runs as bash, c, js, python or vala, and anything else as sh, opencl, json or text."
  false
}

check_page() {
  local sample line name missing picture
  for sample in $(extract "$1"); do
    line=${sample##*-}
    name="${1##*/}:${line%%.*}, in ${sample##*.}"
    case $sample in
      *.sh | *.opencl | *.json | *.text) ;;
      *.bash | *.c | *.js | *.python | *.vala)
        missing=$(find_missing "$sample")
        if [ -n "$missing" ]; then skip "$name" "$missing is not installed"; else check "$name" run "$sample"; fi
        ;;
      *) check "$name" refuse_tag ;;
    esac
  done
  for picture in *.png; do
    [ -z "${GOCL_TEST_PICTURES:-}" ] || cp "$picture" "$GOCL_TEST_PICTURES"
    if [ -n "${GJS:-}" ] && grep -qF "]($picture)" "$1"; then
      check "${1##*/} shows the $picture that it makes" \
        "$GJS" -m "$G_TEST_SRCDIR/support/compare-pictures.js" "${1%/*}/$picture" "$picture"
    fi
  done
}

# PoCL's own cache serves the kernels that samples share. With these, it compiles each only once,
# and does not vectorize it.
export GOCL_CACHE=0 POCL_WORK_GROUP_SPECIALIZATION=0 POCL_WORK_GROUP_METHOD=loops
# Its compiler allocates a great deal, and takes a quarter less time with these.
export GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864:glibc.malloc.tcache_count=2000
export GDK_BACKEND=x11 GSK_RENDERER=cairo GTK_A11Y=none GIO_USE_VFS=local GSETTINGS_BACKEND=memory \
  DBUS_SESSION_BUS_ADDRESS=disabled:
has_numpy=$("${PYTHON:-false}" -c 'import numpy; print("yes")' 2>/dev/null)
folder=$PWD
shopt -s nullglob
imitate_installation
for page in "$top_srcdir"/*.md "$top_srcdir"/docs/reference/*.md; do
  name=$(basename "$page" .md)
  [[ " ${GOCL_TEST_PAGES:-$name} " == *" $name "* ]] || continue
  TIMEFORMAT="# $name.md: %1U s user, %1S s system"
  mkdir "$folder/$name" && cd "$folder/$name" && { time check_page "$page"; } 2>&1
done
check 'the guides have samples' test "$tap_count" -gt 0
finish
