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
	GOCL_TEST_SKIP='$(missing_device)' \
	POCL_CACHE_DIR="$${POCL_CACHE_DIR:-$(abs_top_builddir)/tests/pocl-cache}" \
	MESA_SHADER_CACHE_DIR="$${MESA_SHADER_CACHE_DIR:-$(abs_top_builddir)/tests/mesa-cache}" \
	GST_REGISTRY='$(abs_top_builddir)/tests/gst-registry.bin' \
	G_SLICE=always-malloc;

clean-local:
	rm -rf tests/pocl-cache tests/mesa-cache tests/gst-registry.bin

# Each "make check" first looks for a device. Without one it skips all tests but deviceless_tests.
check_PROGRAMS += tests/support/find-device
tests_support_find_device_LDADD = $(GOCL_LIBS)
check_DATA = tests/missing-device
CLEANFILES += tests/missing-device
.PHONY: tests/missing-device
tests/missing-device: tests/support/find-device$(EXEEXT)
	$(AM_V_at)$< >$@
missing_device = $(file <tests/missing-device)
$(addsuffix .log,$(basename $(deviceless_tests))): missing_device =

# What the last release promised. At a release, "make update-released" records the new state.
released = tests/released/Gocl.txt tests/released/libgocl.abi.xz
EXTRA_DIST += $(released) tests/released/describe-abi tests/released/describe-gir.py
.PHONY: update-released
update-released: all
	$(srcdir)/tests/released/describe-abi $(srcdir) . | xz -9 >$(srcdir)/tests/released/libgocl.abi.xz
	PYTHONPATH=$(srcdir)/bindings/gjs $(srcdir)/tests/released/describe-gir.py Gocl-1.0.gir \
	  >$(srcdir)/tests/released/Gocl.txt

check_LTLIBRARIES += tests/libsupport.la
tests_libsupport_la_SOURCES = tests/support/support.c tests/support/support.h
tests_libsupport_la_LIBADD = -ldl

# A test needs an _LDADD line only if it links something else than this.
test_support = tests/libnode-test.la tests/libnodes.la tests/libprograms.la tests/libsupport.la
test_ldadd = $(test_support) $(library_ldadd)
tests/test-%: private LDADD = $(test_ldadd)
$(c_tests) $(node_tests): $(test_support)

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

# Every test is in one of these two lists.
c_tests =
script_tests = tests/test-compatibility.sh

# CI runs the C tests on every driver, unless they are also in one of these lists.
# These need no device, so they run even where there is no driver.
deviceless_tests = tests/test-compatibility.sh tests/test-layering.sh tests/test-manual.sh \
	tests/test-symbols.sh
# These use a device, but what they check does not depend on its driver.
driver_independent_tests =
# These build many programs. They run on one version of each driver, and not on the simulator.
costly_tests =
# CI runs these scripts on every driver too.
driver_scripts =

include tests/accessors.inc
include tests/array.inc
include tests/command.inc
include tests/core.inc
include tests/gjs.inc
include tests/graph.inc
include tests/images.inc
include tests/manual.inc
include tests/memory.inc
include tests/nodes.inc
include tests/process.inc
include tests/programs.inc
include tests/python.inc
include tests/spin.inc
include tests/tensor.inc
include tests/picture-files.inc
include tests/picture.inc
include tests/vala.inc
include tests/video.inc

# PoCL compiles every kernel once more for Gocl's cache, which these tests would never read.
$(addsuffix .log,$(basename $(costly_tests) $(script_tests))): export GOCL_CACHE = 0

check_PROGRAMS += $(c_tests)
TESTS += $(c_tests) $(script_tests)
driver_tests = $(filter-out $(deviceless_tests) $(driver_independent_tests),$(c_tests)) $(driver_scripts)
cheap_driver_tests = $(filter-out $(costly_tests),$(driver_tests))
EXTRA_DIST += tests/run-test tests/support/lsan.supp $(wildcard $(srcdir)/tests/*.js $(srcdir)/tests/*.py $(srcdir)/tests/*.sh \
	$(srcdir)/tests/support/*.js $(srcdir)/tests/support/*.py $(srcdir)/tests/support/*.sh)
