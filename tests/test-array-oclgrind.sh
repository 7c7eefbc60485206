#!/usr/bin/env bash
# The kernels of arrays and tensors under Oclgrind, which reports data races and accesses out of bounds.
# shellcheck source=tests/support/tap.sh
. "$G_TEST_SRCDIR/support/tap.sh"

driver=
if program=$(command -v oclgrind); then
  driver=$(find "${program%/bin/*}"/lib*/ -maxdepth 3 -name liboclgrind-rt-icd.so -print -quit)
fi
export OCLGRIND_DATA_RACES=1 OCLGRIND_UNIFORM_WRITES=1

# What it prints for a fault is what is_clean looks for.
reports_faults() {
  echo 'kernel void k (global int *x) { x[0] = get_global_id (0); x[9] = 1; }' >faulty.cl
  echo 'faulty.cl k 2 1 1 1 1 1 <size=4 fill=0>' >faulty.sim
  OCLGRIND_LOG=faulty.log oclgrind-kernel faulty.sim
  grep -q 'data race' faulty.log && grep -q 'Invalid write' faulty.log
}

# VARIANT TEST
is_clean() {
  env -u GOCL_DEVICE OCLGRIND_LOG="$1.log" OCL_ICD_VENDORS="$driver" \
    OPENCL_LAYERS="$G_TEST_BUILDDIR/layers/.libs/serial.so" \
    "$G_TEST_BUILDDIR/$2" -r "/$1" >"$1.out" || { tail "$1.out"; false; }
  grep -q 'Device: Oclgrind' "$1.out"
  grep -q '^ok [^#]*$' "$1.out"
  head -n 40 "$1.log" | diff /dev/null -
}

if [ -z "$driver" ]; then
  skip 'the array kernels have no race and stay in bounds' 'Oclgrind is not installed'
else
  check 'Oclgrind reports a faulty kernel' reports_faults
  for class in array tensor; do
    check "the $class kernels for CPUs have no race and stay in bounds" is_clean cpu "test-$class-kernels"
    check "the $class kernels for GPUs have no race and stay in bounds" is_clean gpu "test-$class-kernels"
  done
fi
finish
