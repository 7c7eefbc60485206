EXTRA_DIST += examples/blur.py examples/hello.py
