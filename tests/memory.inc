c_tests += tests/test-copy
tests_test_copy_LDADD = $(test_ldadd)
c_tests += tests/test-devices
tests_test_devices_LDADD = $(test_ldadd)
c_tests += tests/test-far
tests_test_far_LDADD = $(test_ldadd)
c_tests += tests/test-fill
tests_test_fill_LDADD = tests/libsupport.la libgocl-private.la
c_tests += tests/test-interop
tests_test_interop_LDADD = $(test_ldadd)
c_tests += tests/test-map
tests_test_map_LDADD = $(test_ldadd)
c_tests += tests/test-queue
tests_test_queue_LDADD = $(test_ldadd)
c_tests += tests/test-sub-buffer
tests_test_sub_buffer_LDADD = tests/libsupport.la libgocl-private.la

c_tests += tests/test-clblast
tests_test_clblast_CPPFLAGS = $(AM_CPPFLAGS) $(CLBLAST_CFLAGS)
tests_test_clblast_LDADD = $(test_ldadd) $(CLBLAST_LIBS)
if HAVE_CLBLAST
tests_test_clblast_CPPFLAGS += -DWITH_CLBLAST
endif

if HAVE_INTROSPECTION
script_tests += tests/test-memory.js
endif

EXTRA_DIST += tests/support/memory.h
