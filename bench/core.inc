c_benchmarks += bench/bench-launch bench/bench-loop bench/bench-transfer
c_benchmarks += bench/bench-scale
c_benchmarks += bench/bench-responsive
