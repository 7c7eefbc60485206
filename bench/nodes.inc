if HAVE_REMOTE
c_benchmarks += bench/bench-nodes
bench_bench_nodes_LDADD = tests/libnodes.la $(bench_ldadd)
endif
