c_tests += tests/test-call
c_tests += tests/test-graph
c_tests += tests/test-latest
c_tests += tests/test-prepare
