EXTRA_DIST += examples/blur.js examples/hello.js
