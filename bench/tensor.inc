c_benchmarks += bench/bench-tensor
bench_bench_tensor_LDADD = $(bench_ldadd) $(LIBM)
