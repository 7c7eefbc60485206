check_LTLIBRARIES += tests/libprograms.la
tests_libprograms_la_SOURCES = tests/support/programs.c tests/support/programs.h tests/support/spirv.h

check_LTLIBRARIES += tests/layers/compiler.la
tests_layers_compiler_la_SOURCES = tests/layers/compiler.c tests/layers/compiler.h $(layer_sources)
tests_layers_compiler_la_LDFLAGS = $(layer_ldflags)
tests_layers_compiler_la_LIBADD = $(GOCL_LIBS)

embedded_files = tests/data/embedded.gresource.xml tests/data/embedded/put.cl tests/data/embedded/value.h
tests/embedded-resource.c: $(embedded_files)
	$(AM_V_GEN) $(MKDIR_P) tests && \
	$(GLIB_COMPILE_RESOURCES) --generate-source --sourcedir=$(srcdir)/tests/data --target=$@ $<
EXTRA_DIST += $(embedded_files)
CLEANFILES += tests/embedded-resource.c

c_tests += tests/test-binary
c_tests += tests/test-cache
c_tests += tests/test-include
c_tests += tests/test-link
c_tests += tests/test-monitor
c_tests += tests/test-resources
tests_test_resources_SOURCES = tests/test-resources.c
nodist_tests_test_resources_SOURCES = tests/embedded-resource.c
c_tests += tests/test-include-trees
tests_test_include_trees_LDADD = $(tests_test_source_LDADD)
c_tests += tests/test-source
tests_test_source_LDADD = tests/libprograms.la tests/libsupport.la libgocl-private.la
c_tests += tests/test-fuzz-source
tests_test_fuzz_source_LDADD = tests/libsupport.la libgocl-private.la
deviceless_tests += tests/test-include-trees tests/test-source tests/test-fuzz-source
deviceless_tests += tests/test-source tests/test-fuzz-source
c_tests += tests/test-types
c_tests += tests/test-checked
c_tests += tests/test-gpu-drivers
