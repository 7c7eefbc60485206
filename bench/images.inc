c_benchmarks += bench/bench-frames
bench_bench_frames_LDADD = $(bench_ldadd)
