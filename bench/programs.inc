c_benchmarks += bench/bench-cache
bench_bench_cache_LDADD = $(bench_ldadd)
