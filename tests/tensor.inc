check_LTLIBRARIES += tests/libtensors.la
tests_libtensors_la_SOURCES = tests/support/tensors.c tests/support/tensors.h
tensor_ldadd = tests/libtensors.la $(test_ldadd)

c_tests += tests/test-tensor-kernels
tests_test_tensor_kernels_LDADD = tests/libtensors.la $(array_ldadd)

c_tests += tests/test-tensor
costly_tests += tests/test-tensor
tests_test_tensor_LDADD = $(tensor_ldadd)
