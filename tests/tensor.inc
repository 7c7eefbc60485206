check_LTLIBRARIES += tests/libtensors.la
tests_libtensors_la_SOURCES = tests/support/tensors.c tests/support/tensors.h
tensor_ldadd = tests/libtensors.la $(test_ldadd)

c_tests += tests/test-tensor-kernels
tests_test_tensor_kernels_LDADD = tests/libtensors.la $(array_ldadd)

c_tests += tests/test-tensor
costly_tests += tests/test-tensor
tests_test_tensor_LDADD = $(tensor_ldadd)

c_tests += tests/test-tensor-fft
costly_tests += tests/test-tensor-fft
tests_test_tensor_fft_LDADD = $(tensor_ldadd)

c_tests += tests/test-tensor-product
costly_tests += tests/test-tensor-product
tests_test_tensor_product_LDADD = $(tensor_ldadd)
EXTRA_tests_test_tensor_product_DEPENDENCIES = $(uninstalled_clblast_module)
tests_test_tensor_product_CPPFLAGS = $(AM_CPPFLAGS)
if HAVE_CLBLAST
tests_test_tensor_product_CPPFLAGS += -DWITH_CLBLAST
endif
c_tests += tests/test-tensor-numbers
costly_tests += tests/test-tensor-numbers
tests_test_tensor_numbers_LDADD = $(tensor_ldadd)

c_tests += tests/test-tensor-promises
tests_test_tensor_promises_LDADD = $(tensor_ldadd)
