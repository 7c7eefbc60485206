# "make bench" runs them all. To run one: make bench BENCHMARKS=bench/bench-launch

check_LTLIBRARIES += bench/libharness.la
bench_libharness_la_SOURCES = bench/harness.c bench/harness.h
bench_ldadd = bench/libharness.la $(library_ldadd)

# A benchmark needs an _LDADD line only if it links more than this.
bench/bench-%: private LDADD = $(bench_ldadd)
$(c_benchmarks): bench/libharness.la

c_benchmarks =
script_benchmarks =

include bench/array.inc
include bench/core.inc
include bench/fft.inc
include bench/gjs.inc
include bench/graph.inc
include bench/images.inc
include bench/nodes.inc
include bench/programs.inc
include bench/python.inc
include bench/tensor.inc
include bench/picture.inc
include bench/video.inc

# Built by "make check" too, so that they keep compiling.
check_PROGRAMS += $(c_benchmarks)
EXTRA_DIST += $(script_benchmarks)

BENCHMARKS = $(c_benchmarks) $(script_benchmarks)

# The scripts take the time of a raw loop from bench-graph.
.PHONY: bench
bench: all
	@$(MAKE) $(AM_MAKEFLAGS) $(filter $(c_benchmarks),$(BENCHMARKS)) bench/bench-graph
	@for benchmark in $(BENCHMARKS); do \
	  test -f $$benchmark || benchmark=$(srcdir)/$$benchmark; \
	  $(uninstalled_environment) $$benchmark || exit; \
	done
