c_tests += tests/test-pipe
c_tests += tests/test-copy
c_tests += tests/test-devices
c_tests += tests/test-far
c_tests += tests/test-fill
tests_test_fill_LDADD = tests/libsupport.la libgocl-private.la
c_tests += tests/test-interop
c_tests += tests/test-map
c_tests += tests/test-queue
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
