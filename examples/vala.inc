EXTRA_DIST += examples/hello.vala
