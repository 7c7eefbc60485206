#!/usr/bin/env bash
# gocl picture, as a script would use it.

# shellcheck source=tests/support/tap.sh
. "$G_TEST_SRCDIR/support/tap.sh"
PATH=$top_builddir/tools:$PATH

echo 'P3 4 2 255  0 0 0  40 40 40  80 80 80  120 120 120  0 0 0  40 40 40  80 80 80  120 120 120 ' >in.ppm
echo 'P3 1 1 255  200 0 0 ' >dot.ppm
cat >copy.cl <<'CL'
kernel void copy (global const uchar4 *from, global uchar *red, int width)
{ size_t i = get_global_id (1) * width + get_global_id (0); red[i] = from[i].x; }
CL

# FILE COUNT TEXT: the picture has so many pixels, and TEXT lists their red channels.
has_reds() {
  diff <(echo "$3") <(gocl run copy.cl from="$1" red="zeros:$2" -o red 2>/dev/null | paste -sd' ')
}

# STATUS PATTERN ARGUMENT...
fails() {
  local status=0
  gocl picture "${@:3}" 2>err || status=$?
  { [ "$status" = "$1" ] && grep -qE -- "$2" err; } || { echo "status $status"; cat err; false; }
}

operations_apply_in_order() {
  gocl picture in.ppm exposure=1 resize=2x1,filter=area -o out.png
  has_reds out.png 2 '40 200'
  gocl picture out.png composite=dot.ppm,0,opacity=0.5 'map=(float4) (1 - p.xyz, p.w)' -o out.png
  has_reds out.png 2 '135 55'
}

a_cube_file_is_applied() {
  printf '%s\r\n' 'LUT_3D_SIZE 2' '1 0 0' '0 0 0' '1 0 0' '0 0 0' '1 0 0' '0 0 0' '1 0 0' '0 0 0' >'négatif, 1.cube'
  gocl picture in.ppm crop=0,0,4x1 'lut=négatif, 1.cube' -o out.png
  has_reds out.png 4 '255 215 175 135'
}

errors_keep_the_output() {
  echo old >kept.jpg
  fails 2 "no operation 'blurr'" in.ppm blurr=2 -o kept.jpg
  fails 2 "blur, 'sigma'" in.ppm blur=-1 -o kept.jpg
  fails 2 qualty in.ppm -s qualty=1 -o kept.jpg
  fails 1 absent.png absent.png -o kept.jpg
  fails 1 copy.cl copy.cl -o kept.jpg
  fails 2 'in.ppm: line 1' in.ppm lut=in.ppm -o kept.jpg
  fails 2 'must name a file' in.ppm composite= -o kept.jpg
  fails 2 "png or jpg, not '.png'" . --format=.png -o kept.jpg
  fails 2 'give -o' in.ppm
  fails 2 'for a folder' in.ppm --format=png -o kept.jpg
  diff <(echo old) kept.jpg
}

folder_goes_on_after_a_damaged_file() {
  mkdir photos
  cp in.ppm photos/a.ppm
  echo damaged >photos/b.jpg
  cp dot.ppm 'photos/été c.ppm'
  echo notes >photos/notes.txt
  fails 1 'photos/b.jpg' photos exposure=1 -o small/new --format=png --progress
  grep -q '1 of 3 pictures failed' err
  grep -q '100%' err
  diff <(printf '%s\n' a.png 'été c.png') <(LC_ALL=C ls small/new)
  has_reds 'small/new/été c.png' 1 255
}

folder_loses_nothing() {
  mkdir same empty
  cp in.ppm same/a.ppm
  fails 2 'another folder' same -o same/.
  cp in.ppm same/a.pnm
  fails 2 'Both .* would be saved' same -o other --format=png
  fails 1 'no picture in empty' empty -o other
  [ ! -e other ]
}

help_and_completion_list_operations() {
  gocl picture --help >usage
  grep -q '^box-blur: ' usage
  grep -q '^  sigma: ' usage
  # shellcheck source=tools/completion/gocl
  . "$top_srcdir/tools/completion/gocl"
  COMP_WORDS=(gocl picture in.ppm b) COMP_CWORD=3
  _gocl gocl b in.ppm || true
  diff <(echo blur box-blur bilateral) <(echo "${COMPREPLY[*]}")
}

check 'operations apply in order' operations_apply_in_order
check 'a .cube file is applied' a_cube_file_is_applied
check 'an error names its cause, and keeps the output file' errors_keep_the_output
check 'a folder goes on after a damaged file' folder_goes_on_after_a_damaged_file
check 'no result of a folder replaces an input or another result' folder_loses_nothing
check 'the help and the completion list the operations' help_and_completion_list_operations
finish
