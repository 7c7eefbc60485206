# Exit, fork, and the process's memory and threads.

check_LTLIBRARIES += tests/layers/teardown.la
tests_layers_teardown_la_SOURCES = tests/layers/teardown.c tests/layers/teardown.h $(layer_sources)
tests_layers_teardown_la_LDFLAGS = $(layer_ldflags)
tests_layers_teardown_la_LIBADD = $(GOCL_LIBS)

tests_libsupport_la_SOURCES += tests/support/caps.c tests/support/caps.h

c_tests += tests/test-borrow
c_tests += tests/test-exit
c_tests += tests/test-fork
c_tests += tests/test-growth
c_tests += tests/test-shortage
driver_independent_tests += tests/test-borrow tests/test-exit tests/test-fork tests/test-growth
costly_tests += tests/test-shortage
tests/test-cache.log tests/test-exit.log: $(uninstalled_cache_writer)

if HAVE_PYTHON
script_tests += tests/test-python-process.py
endif
tests/test-cache.log tests/test-exit.log: $(uninstalled_helpers)
