c_benchmarks += bench/bench-picture
bench_bench_picture_LDADD = $(bench_ldadd) $(LIBM)
