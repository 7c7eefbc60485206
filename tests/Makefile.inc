# Every test speaks TAP. To run one: make check TESTS=tests/test-order

TEST_EXTENSIONS = .js .py .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
LOG_COMPILER = $(top_srcdir)/tests/run-test
JS_LOG_DRIVER = $(LOG_DRIVER)
JS_LOG_COMPILER = $(LOG_COMPILER)
PY_LOG_DRIVER = $(LOG_DRIVER)
PY_LOG_COMPILER = $(LOG_COMPILER)
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = $(LOG_COMPILER)

AM_TESTS_ENVIRONMENT = export $(uninstalled_environment) \
	G_TEST_SRCDIR='$(abs_top_srcdir)/tests' \
	G_TEST_BUILDDIR='$(abs_top_builddir)/tests' \
	POCL_CACHE_DIR='$(abs_top_builddir)/tests/pocl-cache' \
	G_SLICE=always-malloc;

clean-local:
	rm -rf tests/pocl-cache

check_LTLIBRARIES += tests/libsupport.la
tests_libsupport_la_SOURCES = tests/support/support.c tests/support/support.h
tests_libsupport_la_LIBADD = -ldl
test_ldadd = tests/libsupport.la $(LDADD)

# OpenCL layers, for faults and for features that no driver has.
layer_sources = tests/layers/layer.c tests/layers/layer.h
layer_ldflags = -module -avoid-version -rpath /nowhere
check_LTLIBRARIES += tests/layers/faults.la
tests_layers_faults_la_SOURCES = tests/layers/faults.c tests/layers/faults.h tests/layers/calls.h \
	tests/layers/references.h $(layer_sources)
tests_layers_faults_la_LDFLAGS = $(layer_ldflags)
tests_layers_faults_la_LIBADD = $(GOCL_LIBS)
check_LTLIBRARIES += tests/layers/serial.la
tests_layers_serial_la_SOURCES = tests/layers/serial.c $(layer_sources)
tests_layers_serial_la_LDFLAGS = $(layer_ldflags)
tests_layers_serial_la_LIBADD = $(GOCL_LIBS)

c_tests =
script_tests =
include tests/accessors.inc
include tests/array.inc
include tests/command.inc
include tests/core.inc
include tests/gjs.inc
include tests/images.inc
include tests/manual.inc
include tests/memory.inc
include tests/nodes.inc
include tests/programs.inc
include tests/python.inc
include tests/spin.inc
include tests/vala.inc

check_PROGRAMS += $(c_tests)
TESTS += $(c_tests) $(script_tests)
EXTRA_DIST += tests/run-test tests/support/lsan.supp $(wildcard $(srcdir)/tests/*.js $(srcdir)/tests/*.py $(srcdir)/tests/*.sh \
	$(srcdir)/tests/support/*.js $(srcdir)/tests/support/*.py $(srcdir)/tests/support/*.sh)
