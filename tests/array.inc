array_support = tests/support/arrays.c tests/support/arrays.h
array_ldadd = tests/libsupport.la libgocl-private.la $(GOCL_LIBS) $(LIBM)

c_tests += tests/test-array-kernels
tests_test_array_kernels_SOURCES = tests/test-array-kernels.c $(array_support)
tests_test_array_kernels_LDADD = $(array_ldadd)

c_tests += tests/test-array
tests_test_array_SOURCES = tests/test-array.c $(array_support)
tests_test_array_LDADD = $(array_ldadd)

script_tests += tests/test-array-oclgrind.sh
