c_benchmarks += bench/bench-graph
script_benchmarks += bench/bench-graph.sh
EXTRA_DIST += bench/bench-graph.py
