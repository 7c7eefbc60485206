c_benchmarks += bench/bench-fft
