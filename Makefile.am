# One make for the whole tree. Each folder adds to these variables in its Makefile.inc.

ACLOCAL_AMFLAGS = -I m4
AM_DISTCHECK_CONFIGURE_FLAGS = --enable-introspection --enable-werror

AM_CPPFLAGS = -I$(top_builddir) -I$(top_srcdir) -I$(top_builddir)/gocl \
	-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74 -DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74 \
	-DCL_TARGET_OPENCL_VERSION=300 -DCL_USE_DEPRECATED_OPENCL_1_2_APIS $(GOCL_CFLAGS) $(PIXBUF_CFLAGS)
AM_CFLAGS = $(WARN_CFLAGS)
library_ldadd = libgocl-1.0.la $(GOCL_LIBS) $(LIBM)
LDADD = $(library_ldadd)

BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = autogen.sh build-aux/install-packages build-aux/quickstart $(wildcard $(srcdir)/*.md)
EXTRA_DIST += debian build-aux/read-lists.py meson_options.txt $(wildcard $(srcdir)/meson.build $(srcdir)/*/meson.build)
TESTS =
check_LTLIBRARIES =
check_PROGRAMS =
goclinclude_HEADERS =
noinst_LTLIBRARIES =
noinst_PROGRAMS =

# For the libraries on top of libgocl. $@ is a VAPI.
companion_ldflags = -version-info $(GOCL_LT_VERSION) -no-undefined -Wl,-z,nodelete
companion_vapigen = $(VAPIGEN) --quiet --library=$(basename $@) --vapidir=. --girdir=. --pkg=gocl-1.0

# What it takes to use the library, and its overrides, without installing them.
uninstalled_environment = \
	LD_LIBRARY_PATH='$(abs_top_builddir)/.libs'$${LD_LIBRARY_PATH:+:$$LD_LIBRARY_PATH} \
	GI_TYPELIB_PATH='$(abs_top_builddir)'

include gocl/Makefile.inc
include bindings/Makefile.inc
include pixbuf/Makefile.inc
include gtk/Makefile.inc
include gst/Makefile.inc
include tools/Makefile.inc
include examples/Makefile.inc
include bench/Makefile.inc
include tests/Makefile.inc
include docs/Makefile.inc
