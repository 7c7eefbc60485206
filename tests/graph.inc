c_tests += tests/test-call
tests_test_call_LDADD = $(test_ldadd)
c_tests += tests/test-latest
tests_test_latest_LDADD = $(test_ldadd)
c_tests += tests/test-prepare
tests_test_prepare_LDADD = $(test_ldadd)
