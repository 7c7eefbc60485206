c_tests += tests/test-accessors
c_tests += tests/test-debugging
driver_independent_tests += tests/test-debugging
