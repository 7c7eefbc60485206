c_tests += tests/test-accessors
tests_test_accessors_LDADD = $(test_ldadd)
