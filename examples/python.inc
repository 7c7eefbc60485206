EXTRA_DIST += examples/back-projection.py examples/blur.py examples/conjugate-gradients.py \
	examples/hello.py
