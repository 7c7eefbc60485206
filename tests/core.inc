c_tests += tests/test-arguments
c_tests += tests/test-buffer
c_tests += tests/test-cancel
c_tests += tests/test-context
c_tests += tests/test-failure
c_tests += tests/test-faults
c_tests += tests/test-launch
c_tests += tests/test-lifetime
c_tests += tests/test-order
c_tests += tests/test-priority
c_tests += tests/test-program
c_tests += tests/test-slices

script_tests += tests/test-symbols.sh

if HAVE_PIXBUF
c_tests += tests/test-examples
tests_test_examples_LDADD = $(test_ldadd) $(PIXBUF_LIBS)
endif

c_tests += tests/test-limits

c_tests += tests/test-model

# The same, for a build with -fsanitize=thread.
EXTRA_PROGRAMS = tests/test-model-tsan
tests_test_model_tsan_SOURCES = tests/test-model.c tests/support/tsan-glib.c
tests_test_model_tsan_LDFLAGS = -export-dynamic
tests_test_model_tsan_LDADD = $(test_ldadd)
EXTRA_DIST += tests/support/tsan.supp

c_tests += tests/test-sweep
tests_test_sweep_SOURCES = tests/test-sweep.c tests/sweep/sweep.h tests/sweep/devices.c \
	tests/sweep/graphs.c \
	tests/sweep/images.c tests/sweep/interop.c tests/sweep/memory.c tests/sweep/programs.c \
	tests/sweep/pictures.c tests/sweep/tensors.c
tests_test_sweep_LDADD = $(test_ldadd)
if HAVE_EPOXY
tests_test_sweep_SOURCES += tests/sweep/gl.c $(gl_test_sources)
tests_test_sweep_LDADD += $(EPOXY_LIBS)
else
tests_test_sweep_SOURCES += tests/sweep/gl-absent.c
endif

script_tests += tests/test-layering.sh

if HAVE_PYTHON
script_tests += tests/test-trace.py
endif
