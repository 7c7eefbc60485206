c_benchmarks += bench/bench-picture
bench_bench_picture_LDADD = $(bench_ldadd) $(LIBM)

EXTRA_DIST += bench/bench-picture-peers.py bench/bench-picture-peers.sh
if HAVE_PYTHON
script_benchmarks += bench/bench-picture-peers.sh
endif
