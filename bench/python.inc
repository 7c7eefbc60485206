EXTRA_DIST += bench/bench-python.py bench/bench-python.sh
if HAVE_PYTHON
script_benchmarks += bench/bench-python.sh
endif
