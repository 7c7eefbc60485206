c_tests += tests/test-vigil
tests_test_vigil_LDADD = libgocl-private.la $(GOCL_LIBS)
