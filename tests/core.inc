c_tests += tests/test-arguments
tests_test_arguments_LDADD = $(test_ldadd)
c_tests += tests/test-buffer
tests_test_buffer_LDADD = $(test_ldadd)
c_tests += tests/test-cancel
tests_test_cancel_LDADD = $(test_ldadd)
c_tests += tests/test-context
tests_test_context_LDADD = $(test_ldadd)
c_tests += tests/test-failure
tests_test_failure_LDADD = $(test_ldadd)
c_tests += tests/test-faults
tests_test_faults_LDADD = $(test_ldadd)
c_tests += tests/test-launch
tests_test_launch_LDADD = $(test_ldadd)
c_tests += tests/test-lifetime
tests_test_lifetime_LDADD = $(test_ldadd)
c_tests += tests/test-order
tests_test_order_LDADD = $(test_ldadd)
c_tests += tests/test-program
tests_test_program_LDADD = $(test_ldadd)

script_tests += tests/test-symbols.sh

if HAVE_PIXBUF
c_tests += tests/test-examples
tests_test_examples_LDADD = $(test_ldadd) $(PIXBUF_LIBS)
endif

c_tests += tests/test-limits
tests_test_limits_LDADD = $(programs_ldadd)

c_tests += tests/test-model
tests_test_model_LDADD = $(test_ldadd)

# The same, for a build with -fsanitize=thread.
EXTRA_PROGRAMS = tests/test-model-tsan
tests_test_model_tsan_SOURCES = tests/test-model.c tests/support/tsan-glib.c
tests_test_model_tsan_LDFLAGS = -export-dynamic
tests_test_model_tsan_LDADD = $(test_ldadd)
EXTRA_DIST += tests/support/tsan.supp

c_tests += tests/test-sweep
tests_test_sweep_SOURCES = tests/test-sweep.c tests/sweep/sweep.h tests/sweep/devices.c \
	tests/sweep/images.c tests/sweep/interop.c tests/sweep/memory.c tests/sweep/programs.c
tests_test_sweep_LDADD = $(programs_ldadd)
if HAVE_EPOXY
tests_test_sweep_SOURCES += tests/sweep/gl.c $(gl_test_sources)
tests_test_sweep_LDADD += $(EPOXY_LIBS)
else
tests_test_sweep_SOURCES += tests/sweep/gl-absent.c
endif

script_tests += tests/test-rooms.sh

if HAVE_PYTHON
script_tests += tests/test-trace.py
endif
