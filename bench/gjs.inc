if HAVE_INTROSPECTION
script_benchmarks += bench/bench-gjs.js
endif
