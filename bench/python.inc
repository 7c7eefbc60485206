EXTRA_DIST += bench/bench-python.py bench/bench-python.sh
EXTRA_DIST += bench/bench-python-tensor.py bench/bench-python-tensor.sh
if HAVE_PYTHON
script_benchmarks += bench/bench-python.sh bench/bench-python-tensor.sh
endif
