EXTRA_DIST += examples/blur.py examples/conjugate-gradients.py examples/hello.py
