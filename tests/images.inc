c_tests += tests/test-image
c_tests += tests/test-image-arguments
c_tests += tests/test-image-calls
c_tests += tests/test-image-formats
c_tests += tests/test-image-buffer

gl_test_sources = tests/support/gl.c tests/support/gl.h
gl_test_ldadd = $(test_ldadd) $(EPOXY_LIBS)
if HAVE_EPOXY
c_tests += tests/test-gl tests/test-gl-native
else
c_tests += tests/test-gl-absent
endif
if HAVE_GLX
c_tests += tests/test-glx
endif
tests_test_glx_SOURCES = tests/test-glx.c $(gl_test_sources)
tests_test_glx_LDADD = $(gl_test_ldadd) $(GLX_LIBS)
tests_test_gl_SOURCES = tests/test-gl.c $(gl_test_sources)
tests_test_gl_LDADD = $(gl_test_ldadd)
tests_test_gl_native_SOURCES = tests/test-gl-native.c $(gl_test_sources)
tests_test_gl_native_LDADD = $(gl_test_ldadd)

check_LTLIBRARIES += tests/layers/gl-sharing.la
tests_layers_gl_sharing_la_SOURCES = tests/layers/gl-sharing.c tests/layers/gl-sharing.h $(layer_sources)
tests_layers_gl_sharing_la_LDFLAGS = $(layer_ldflags)
tests_layers_gl_sharing_la_LIBADD = $(GOCL_LIBS)

if HAVE_INTROSPECTION
script_tests += tests/test-gjs-image-calls.js
script_tests += tests/test-gjs-pipe.js
endif
