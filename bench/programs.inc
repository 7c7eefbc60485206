c_benchmarks += bench/bench-cache
