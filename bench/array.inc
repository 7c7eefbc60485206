c_benchmarks += bench/bench-array
bench_bench_array_LDADD = $(bench_ldadd) -ldl
script_benchmarks += bench/bench-array.sh
EXTRA_DIST += bench/bench-array.py bench/plot-array.py
