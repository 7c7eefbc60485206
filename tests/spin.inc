c_tests += tests/test-spin
tests_test_spin_LDADD = libgocl-private.la $(GOCL_LIBS)
deviceless_tests += tests/test-spin
