c_benchmarks += bench/bench-launch bench/bench-loop bench/bench-transfer
bench_bench_launch_LDADD = $(bench_ldadd)
bench_bench_loop_LDADD = $(bench_ldadd)
bench_bench_transfer_LDADD = $(bench_ldadd)
c_benchmarks += bench/bench-scale
bench_bench_scale_LDADD = $(bench_ldadd)
