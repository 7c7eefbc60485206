c_benchmarks += bench/bench-frames
