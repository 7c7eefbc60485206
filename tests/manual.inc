script_tests += tests/test-manual.sh tests/test-samples.sh
uninstalled_environment += MAKE='$(MAKE_COMMAND)' SAMPLE_CC='$(CC) $(CFLAGS) $(LDFLAGS)'

# These build the tarball, so they are no part of "make check".
.PHONY: check-install check-meson
check-meson: all
check-install check-meson: dist
	@G_TEST_SRCDIR='$(abs_top_srcdir)/tests' G_TEST_BUILDDIR='$(abs_top_builddir)/tests' \
	  GOCL_TEST_TIMEOUT=$${GOCL_TEST_TIMEOUT:-1800} TARBALL='$(abs_top_builddir)/$(distdir).tar.xz' \
	  CC='$(CC)' GJS='$(GJS)' PYTHON='$(PYTHON)' VALAC='$(VALAC)' GI_DOCGEN='$(GI_DOCGEN)' \
	  $(srcdir)/tests/run-test $(srcdir)/tests/$@.sh
EXTRA_DIST += tests/meson/meson.build
