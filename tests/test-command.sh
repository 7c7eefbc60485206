#!/usr/bin/env bash
# The gocl command, as a script would use it.

# shellcheck source=tests/support/tap.sh
. "$G_TEST_SRCDIR/support/tap.sh"
PATH=$top_builddir/tools:$PATH

cat >scale.cl <<'CL'
kernel void scale (global float *x, float by) { x[get_global_id (0)] *= by; }
CL
cat >many.cl <<'CL'
typedef float real;
typedef struct { uchar a, b; } pair;
kernel void wide (global long *x, global ulong *y, global char *z, long n) { x[0] += n; }
kernel void vectors (global float3 *x, int3 by) { x[get_global_id (0)] *= convert_float3 (by); }
kernel void odd (global real *x, real by, pair p, global int *none, local int *scratch)
{
  *scratch = p.b - p.a;
  x[0] = x[0] * by + *scratch + (none == 0);
}
kernel void copy (global const uchar *from, global uchar *to) { to[get_global_id (0)] = from[get_global_id (0)]; }
CL
cat >pictures.cl <<'CL'
#define I (get_global_id (1) * get_global_size (0) + get_global_id (0))
kernel void draw (global uchar4 *to, int2 size) { to[I] = (uchar4) (I, size.x, size.y, 255); }
kernel void paint (global const uchar *red, global uchar4 *to, int width, int height)
{
  size_t x = get_global_id (0), y = get_global_id (1);
  if (x < width && y < height) to[y * width + x] = (uchar4) (*red, width, height, 255);
}
kernel void bytes (global const uchar4 *from, global uchar4 *to, int width, int height)
{ to[I] = from[I] + (uchar4) (0, width, height, 0); }
kernel void floats (global const float4 *from, global float4 *to) { to[I] = (float4) (from[I].x * 2, -1, 7, 1); }
CL
cat >image.cl <<'CL'
kernel void shift (read_only image2d_t from, write_only image2d_t to, sampler_t sampler)
{
  int2 at = (int2) (get_global_id (0), get_global_id (1));
  write_imagef (to, at, read_imagef (from, sampler, at + (int2) (1, 0)));
}
CL

# prints TEXT ARGUMENT...: gocl succeeds, and the lines of its output, joined by spaces, are TEXT.
prints() {
  gocl "${@:2}" >out 2>err || { cat err; false; }
  diff <(echo "$1") <(paste -sd' ' out)
}

# fails STATUS PATTERN ARGUMENT...
fails() {
  local status=0
  gocl "${@:3}" >out 2>err || status=$?
  if [ "$status" != "$1" ] || ! grep -q -- "$2" err; then
    echo "gocl ${*:3}: status $status: $(cat err)"
    false
  fi
}

# eventually COMMAND...
eventually() {
  for _ in {1..600}; do
    if "$@"; then return; fi
    sleep 0.1
  done
  echo "never: $*"
  false
}

devices_are_listed() {
  gocl devices >out
  [ "$(grep -c '^[0-9]*: .* (default)$' out)" = 1 ]
  grep -q 'location  this machine' out
  GOCL_DEVICE=nonesuch fails 0 'no default' devices
}

json_is_valid() {
  gocl devices --json | "$PYTHON" -c '
import json, sys
devices = json.load(sys.stdin)["devices"]
assert [d["default"] for d in devices].count(True) == 1
assert devices[0]["name"] and devices[0]["compute_units"] > 0 and devices[0]["address"] is None'
}

no_device_is_explained() {
  mkdir vendors
  OCL_ICD_VENDORS=$PWD/vendors fails 4 'pocl' devices --json
  grep -qx '{"version": 1, "devices": \[\]}' out
  fails 4 'matches --device=nonesuch' run scale.cl x=1 by=1 --device nonesuch
  GOCL_DEVICE=nonesuch fails 4 'matches GOCL_DEVICE=nonesuch' build scale.cl
}

build_prints_signatures() {
  printf '\xef\xbb\xbf// ñ\r\nkernel void k (global const T *x, int2 n) { }\r\n' >'año 1.cl'
  LC_ALL=C prints 'k(global const float *x, int2 n)' build 'año 1.cl' --options -DT=float
}

warnings_have_places() {
  printf '\n#warning careful\nkernel void k (global int *x) { }\n' >'año 2.cl'
  LC_ALL=C prints 'k(global int *x)' build 'año 2.cl'
  grep -q '^\(.*/\)\?año 2.cl:2:[0-9]*: warning: .*careful' err
}

build_errors_have_places() {
  printf '\n\nint f (void) { return oops; }\n' >bad.h
  echo '#include "bad.h"' >bad.cl
  fails 3 '^\(.*/\)\?bad.h:3:23: error: .*oops' build bad.cl
  fails 1 missing.cl build missing.cl
}

numbers_go_in_and_out() {
  prints '2 -5 0.200000003' run scale.cl x=1,-2.5,0.1 by=2 -o x
  grep -q '^scale: 3 work-items in [0-9.]* ms on ' err
  prints '3 2' run scale.cl scale x=1,2 by=3 -o x --global 1 --local 1
  prints '9007199254740993 -9223372036854775808 18446744073709551615 -128 127' \
    run many.cl wide x=1,-9223372036854775808 y=0xffffffffffffffff z=-128,127 n=9007199254740992 \
    -g 1 -o x -o y -o z
  prints '1,4,9 4,10,18' run many.cl vectors x=1,2,3,4,5,6 by=1,2,3 -o x
}

unknown_types_are_stated() {
  printf '\1\5' >pair.raw
  prints 11 run many.cl odd x=float:3 by=float:2 p=pair.raw none=null scratch=4 -o x
  prints 11 run many.cl odd x=float:3 by=float:2 p=pair.raw none=null scratch=0x10 -o x
  fails 2 "'0x0' is not a number of bytes" \
    run many.cl odd x=float:3 by=float:2 p=pair.raw none=null scratch=0x0
  prints 11 run many.cl odd x=3 by=2 p=1,5 none=null scratch=4 -o x
  prints 11 run many.cl odd x=3 by=int:2 p=1,5 none=null scratch=4 -o x
  fails 2 "'x'.*double is not the type" run many.cl odd x=double:3 by=2 p=1,5 none=null scratch=4
  fails 2 "member 'b' is missing" run many.cl odd x=3 by=2 p=1 none=null scratch=4
}

overruns_are_reported() {
  prints 3 run many.cl copy from=3 -o to --check
  fails 1 "'copy', argument 1 .*past the end.*offset 2 " run many.cl copy from=1,2,3 to=zeros:2 --check
}

files_are_raw() {
  printf 'a\0b\377' >'in é.raw'
  echo old >target.raw
  chmod 600 target.raw
  ln -s target.raw link.raw
  prints '' run many.cl copy from='in é.raw' -o to=link.raw --profile
  cmp 'in é.raw' target.raw
  [ "$(stat -c %a target.raw)" = 600 ]
  grep -q '^builds  *1 .* ms$' err
  grep -q '^transfers  *2 .* ms  8 bytes$' err
  grep -q '^kernels  *1 .* ms$' err
  mkdir links
  ln -s ../unborn.raw links/new.raw
  prints '' run many.cl copy from='in é.raw' -o to=links/new.raw
  cmp 'in é.raw' unborn.raw
}

pictures_are_filtered() {
  prints '' run pictures.cl draw -g 3x2 -o to=in.PNG
  prints '0,6,4,255 1,6,4,255 2,6,4,255 3,6,4,255 4,6,4,255 5,6,4,255' \
    run pictures.cl bytes from=in.PNG -o to
  prints '' run pictures.cl floats from=in.PNG -o to=out.bmp
  prints '0,3,1,255 2,3,1,255 4,3,1,255 6,3,1,255 8,3,1,255 10,3,1,255' \
    run pictures.cl bytes from=out.bmp height=2 -o to
}

zeros_can_be_the_picture() {
  prints '7,1,2,255 7,1,2,255' run pictures.cl paint red=7,8,9 to=zeros:1x2 -o to
  grep -q '^paint: 1x2 work-items' err
  prints '7,1,2,255 7,1,2,255' run pictures.cl paint red=7 to=zeros:1x2 -o to -g 4x4 -l 2x2
  prints '' run pictures.cl draw -g 1x1 -o to=dot.png
  gocl run pictures.cl bytes from=zeros:2x2 to=dot.png 2>&1 | grep '^bytes: 1x1 ' >/dev/null
}

images_are_filtered() {
  fails 2 "'from'.*cannot be null" run image.cl from=null sampler=nearest -o to -g 1x1
  prints '' run pictures.cl draw -g 3x1 -o to=row.png
  prints '1,3,1,255 2,3,1,255 2,3,1,255' run image.cl from=row.png sampler=nearest -o to
}

mistakes_are_named() {
  : >empty.raw
  printf abcde >five.raw
  echo text >broken.png
  fails 2 Usage
  fails 2 "no command 'walk'" walk
  fails 2 --fast run scale.cl --fast
  fails 2 "Unexpected 'extra'" devices extra
  fails 2 'kernels: .*vectors' run many.cl
  fails 2 nonesuch run many.cl nonesuch
  fails 2 'by=VALUE for scale(global float \*x, float by)' run scale.cl x=1
  fails 2 "NAME=VALUE, unlike '2'" run scale.cl x=1 2
  fails 2 "'bye'" run scale.cl x=1 bye=2
  fails 2 "'by' is given twice" run scale.cl x=1 by=2 by=3
  fails 2 "'two' is not a number" run scale.cl x=1 by=two
  fails 2 "'z'.*128 is outside" run many.cl wide x=1 y=1 z=128 n=1
  fails 2 "'x'.*outside" run many.cl wide x=-9223372036854775809 y=1 z=1 n=1
  fails 2 'five.raw has 5 bytes' run scale.cl x=five.raw by=1
  fails 2 'empty.raw is empty' run scale.cl x=empty.raw by=1
  fails 2 "'-1' is not a size" run scale.cl x=1 by=1 --global=-1
  fails 2 "'x'.*cannot be null" run scale.cl x=null by=1 -o x
  fails 2 'give --global' run scale.cl by=1 -o x
  fails 2 'width and height' run pictures.cl draw -g 6 -o to=line.png
  fails 1 missing.raw run scale.cl x=missing.raw by=1
  fails 1 broken.png run pictures.cl bytes from=broken.png -o to
}

formats_are_not_taken_for_raw_bytes() {
  printf '1\n2\n' | tee numbers.TXT >numbers.npz
  fails 2 'numbers.TXT is named like text.* x=1,2,3' run scale.cl x=numbers.TXT by=1
  fails 2 'out.csv is named like text' run scale.cl x=1 by=1 -o x=out.csv
  fails 2 'format of numbers.npz' run many.cl copy from=numbers.npz -o to
  fails 2 'format of out.exr' run pictures.cl draw -g 2x2 -o to=out.exr
  prints '49 10 50 10' run many.cl copy from=numbers.TXT -o to
}

npy_files_keep_their_type_and_shape() {
  printf '\x93NUMPY\1\0\x3b\0%s\n\1\2\3\4\5\6' "{'descr': '|u1', 'fortran_order': True, 'shape': (2, 3), }" >'año 1.npy'
  gocl run many.cl copy from='año 1.npy' -o to=copy.npy
  grep -qa "'descr': '|u1', 'fortran_order': False, 'shape': (2, 3)" copy.npy
  prints '1 3 5 2 4 6' run many.cl copy from=copy.npy -o to
  fails 2 'copy.npy holds uint8, but the kernel takes float' run scale.cl x=copy.npy by=1
  gocl run scale.cl x=1,2,3 by=2 -o x=scaled.npy
  prints '1 2 3' run scale.cl x=scaled.npy by=0.5 -o x
}

a_failed_run_changes_no_file() {
  mkdir kept
  echo old >kept/out.raw
  fails 2 'local size\|work-group' run scale.cl x=1,2,3 by=1 --local 2 -o x=kept/out.raw
  fails 1 'nowhere/out.raw' run many.cl copy from=1 -o from=kept/out.raw -o to=nowhere/out.raw
  fails 1 'not a regular file' run many.cl copy from=1 -o from=kept/out.raw -o to=kept
  fails 1 'two outputs' run many.cl copy from=1 -o from=kept/out.raw -o to=kept/./out.raw
  fails 1 'two outputs' run many.cl copy from=1 -o from=kept/new.raw -o to=./kept/new.raw
  gocl run scale.cl x=1 by=1 -o x=/dev/stdout >>kept/out.raw 2>err || [ $? = 1 ]
  grep -q 'prints to it' err
  [ "$(ls kept)" = out.raw ]
  [ "$(cat kept/out.raw)" = old ]
  gocl run scale.cl x=1 by=1 -o x >/dev/full 2>err || [ $? = 1 ]
  grep -q 'standard output' err
}

long_launch_shows_progress() {
  local pid status=0
  cat >long.cl <<'CL'
kernel void spin (global uint *x) { uint v = get_global_id (0); for (int i = 0; i < 60000; i++) v = v * v + i; *x = v; }
CL
  cat >sized.cl <<<'kernel void size (global int *x) { *x = get_global_size (0); }'
  prints 100000 run sized.cl x=0 -g 100000 -o x
  fails 2 'cannot run in slices' run sized.cl x=0 -g 100000 --slices

  # A command in the background would otherwise inherit an ignored SIGINT.
  : >bar
  env --default-signal=INT gocl run long.cl x=0 -g 4000000000 -o x=never.raw --progress 2>bar &
  pid=$!
  until grep -q 'spin \[.*%' bar; do
    kill -0 "$pid"
    sleep 0.05
  done
  kill -INT "$pid"
  wait "$pid" || status=$?
  [ "$status" = 130 ] && [ ! -e never.raw ]
}

watching_survives_errors() {
  echo 'kernel void k (global int *x) { *x = first; }' >live.cl
  gocl run live.cl -g 1 -o x --watch >live.out 2>live.err &
  # shellcheck disable=SC2064 # for this process
  trap "kill $!" EXIT
  eventually grep -qs Watching live.err
  grep -q 'live.cl:1:.*first' live.err
  sed -i s/first/41/ live.cl
  eventually grep -qx 41 live.out
  sed -i s/41/second/ live.cl
  eventually grep -q 'live.cl:1:.*second' live.err
  sed -i s/second/42/ live.cl
  eventually grep -qx 42 live.out
}

the_cache_is_shown_and_cleared() {
  export XDG_CACHE_HOME=$PWD/own-cache GOCL_CACHE=1
  gocl build scale.cl >/dev/null
  gocl cache >out
  grep -q "^folder  *$XDG_CACHE_HOME/" out
  grep -qx 'entries  1' out
  gocl cache clear
  gocl cache show | grep -x 'entries  0' >/dev/null
  fails 2 "not 'purge'" cache purge
}

# completes TEXT WORD...
completes() {
  COMP_WORDS=(gocl "${@:2}") COMP_CWORD=$(($# - 1))
  _gocl gocl "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  diff <(echo "$1") <(echo "${COMPREPLY[*]}")
}

bash_completes() {
  # shellcheck source=tools/completion/gocl
  . "$top_srcdir/tools/completion/gocl"
  set +e
  completes devices d &&
    completes --watch run --wa &&
    completes 'wide' run -g 4 many.cl w &&
    completes 'from= to=' run many.cl copy '' &&
    completes 'by=' run scale.cl x = 1 b
}

options_are_in_the_manual() {
  local option
  for option in $({ gocl devices --help; gocl help run; } | grep -o -- '--[a-z]\+' | sort -u); do
    grep -qF -- "\\-\\-${option#--}" "$top_srcdir/tools/gocl.1"
    grep -q -- "$option" "$top_srcdir/tools/completion/gocl"
  done
  [ -n "$option" ]
}

check "devices are listed, and one is the default" devices_are_listed
if [ -n "${PYTHON:-}" ]; then
  check "the list is valid JSON" json_is_valid
else
  skip "the list is valid JSON" "Python is not installed"
fi
check "having no device is explained" no_device_is_explained
check "a build prints signatures" build_prints_signatures
if gocl devices | grep -A3 '(default)' | grep -q rusticl; then
  skip "warnings have their file and line" "rusticl has no log of a build that succeeds"
else
  check "warnings have their file and line" warnings_have_places
fi
check "build errors have their file and line" build_errors_have_places
check "numbers go in and come out exactly" numbers_go_in_and_out
check "typedefs, structs, null and local memory can be given" unknown_types_are_stated
check "--check reports a write past a buffer" overruns_are_reported
check "files are raw bytes, and the profile has totals" files_are_raw
check "pictures are filtered as buffers" pictures_are_filtered
check "with no input picture, zeros of two dimensions stand for it" zeros_can_be_the_picture
if gocl devices --json | grep -q '"images": false'; then
  skip "pictures are filtered as images" "a device has no images"
else
  check "pictures are filtered as images" images_are_filtered
fi
check "mistakes are named, each with its status" mistakes_are_named
check "text and other formats are not taken for raw bytes" formats_are_not_taken_for_raw_bytes
check ".npy files keep their type and shape" npy_files_keep_their_type_and_shape
check "a failed run changes no file" a_failed_run_changes_no_file
check "a long launch shows progress, and ends at Ctrl-C" long_launch_shows_progress
check "watching survives errors" watching_survives_errors
check "the cache is shown and cleared" the_cache_is_shown_and_cleared
check "bash completes commands, kernels and arguments" bash_completes
check "every option is in the manual page and the completion" options_are_in_the_manual
finish
