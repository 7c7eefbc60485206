c_tests += tests/test-accessors
