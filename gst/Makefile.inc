EXTRA_DIST += gst/libgocl-gst.sym

if HAVE_GST
lib_LTLIBRARIES += libgocl-gst-1.0.la
goclinclude_HEADERS += gst/gocl-gst.h
pkgconfig_DATA += gst/gocl-gst-1.0.pc
libgocl_gst_1_0_la_SOURCES = \
	gst/gocl-gst-context.c \
	gst/gocl-gst-context.h \
	gst/gocl-gst-convert.c \
	gst/gocl-gst-element.c \
	gst/gocl-gst-element.h \
	gst/gocl-gst-exchange.c \
	gst/gocl-gst-filter.c \
	gst/gocl-gst-format.c \
	gst/gocl-gst-format.h \
	gst/gocl-gst-input.c \
	gst/gocl-gst-input.h \
	gst/gocl-gst-kernel-file.c \
	gst/gocl-gst-kernel-file.h \
	gst/gocl-gst-memory.c \
	gst/gocl-gst-memory.h \
	gst/gocl-gst-message.c \
	gst/gocl-gst-message.h \
	gst/gocl-gst-operation.c \
	gst/gocl-gst-output.c \
	gst/gocl-gst-output.h \
	gst/gocl-gst-pool.c \
	gst/gocl-gst-pool.h \
	gst/gocl-gst-register.c \
	gst/gocl-gst-transfer.c \
	$(NULL)
libgocl_gst_1_0_la_LIBADD = $(library_ldadd) $(GST_LIBS)
libgocl_gst_1_0_la_LDFLAGS = $(companion_ldflags) -Wl,--version-script=$(srcdir)/gst/libgocl-gst.sym
gst/%.lo: private AM_CFLAGS += $(GST_CFLAGS) -fvisibility=hidden -DG_LOG_DOMAIN=\"GoclGst\"

gstplugindir = $(libdir)/gstreamer-1.0
gstplugin_LTLIBRARIES = gst/libgstgocl.la
gst_libgstgocl_la_SOURCES = gst/gocl-gst-plugin.c
gst_libgstgocl_la_LIBADD = libgocl-gst-1.0.la
gst_libgstgocl_la_LDFLAGS = -module -avoid-version -no-undefined
uninstalled_environment += GST_PLUGIN_PATH='$(abs_top_builddir)/gst/.libs'

# libtool links the plugin again as it installs it. Automake would drop its own rule for a target
# that is named here, hence the variable.
install_gst_plugin = install-gstpluginLTLIBRARIES
$(install_gst_plugin): install-libLTLIBRARIES

if HAVE_INTROSPECTION
INTROSPECTION_GIRS += GoclGst-1.0.gir
gir_DATA += GoclGst-1.0.gir
typelib_DATA += GoclGst-1.0.typelib

GoclGst-1.0.gir: libgocl-gst-1.0.la Gocl-1.0.gir
GoclGst_1_0_gir_INCLUDES = Gst-1.0
GoclGst_1_0_gir_CFLAGS = $(Gocl_1_0_gir_CFLAGS) $(GST_CFLAGS)
GoclGst_1_0_gir_LIBS = libgocl-gst-1.0.la libgocl-1.0.la
GoclGst_1_0_gir_EXPORT_PACKAGES = gocl-gst-1.0
GoclGst_1_0_gir_SCANNERFLAGS = --include-uninstalled=Gocl-1.0.gir --c-include=gocl-gst.h \
	--identifier-prefix=GoclGst --symbol-prefix=gocl_gst
GoclGst_1_0_gir_FILES = gst/gocl-gst.h $(filter %.c,$(libgocl_gst_1_0_la_SOURCES))
endif

if HAVE_VAPIGEN
vapi_DATA += gocl-gst-1.0.vapi gocl-gst-1.0.deps

gocl-gst-1.0.vapi: GoclGst-1.0.gir gocl-1.0.vapi gocl-1.0.deps
	$(AM_V_GEN) $(companion_vapigen) --pkg=gstreamer-1.0 $< && touch $@

gocl-gst-1.0.deps:
	$(AM_V_GEN) printf '%s\n' gocl-1.0 gstreamer-1.0 >$@
endif
endif
