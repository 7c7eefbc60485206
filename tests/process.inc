# Exit, fork, and the process's memory and threads.

check_LTLIBRARIES += tests/layers/teardown.la
tests_layers_teardown_la_SOURCES = tests/layers/teardown.c tests/layers/teardown.h $(layer_sources)
tests_layers_teardown_la_LDFLAGS = $(layer_ldflags)
tests_layers_teardown_la_LIBADD = $(GOCL_LIBS)

tests_libsupport_la_SOURCES += tests/support/caps.c tests/support/caps.h

c_tests += tests/test-exit
tests/test-cache.log tests/test-exit.log: $(uninstalled_cache_writer)
