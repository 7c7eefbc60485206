EXTRA_DIST += pixbuf/libgocl-pixbuf.sym pixbuf/GoclPixbuf-1.0.metadata

if HAVE_PIXBUF
lib_LTLIBRARIES += libgocl-pixbuf-1.0.la
goclinclude_HEADERS += pixbuf/gocl-pixbuf.h
pkgconfig_DATA += pixbuf/gocl-pixbuf-1.0.pc
libgocl_pixbuf_1_0_la_SOURCES = \
	pixbuf/gocl-encoder.c \
	pixbuf/gocl-encoder.h \
	pixbuf/gocl-pixbuf-convert.c \
	pixbuf/gocl-pixbuf-load.c \
	pixbuf/gocl-pixbuf-private.h \
	pixbuf/gocl-pixbuf-save.c \
	$(NULL)
libgocl_pixbuf_1_0_la_LIBADD = $(library_ldadd) $(PIXBUF_LIBS)
libgocl_pixbuf_1_0_la_LDFLAGS = $(companion_ldflags) -Wl,--version-script=$(srcdir)/pixbuf/libgocl-pixbuf.sym
pixbuf/%.lo: private AM_CFLAGS += $(PIXBUF_CFLAGS) -fvisibility=hidden -DG_LOG_DOMAIN=\"GoclPixbuf\"

if HAVE_INTROSPECTION
INTROSPECTION_GIRS += GoclPixbuf-1.0.gir
gir_DATA += GoclPixbuf-1.0.gir
typelib_DATA += GoclPixbuf-1.0.typelib

GoclPixbuf-1.0.gir: libgocl-pixbuf-1.0.la Gocl-1.0.gir
GoclPixbuf_1_0_gir_INCLUDES = GdkPixbuf-2.0
GoclPixbuf_1_0_gir_CFLAGS = $(Gocl_1_0_gir_CFLAGS) $(PIXBUF_CFLAGS)
GoclPixbuf_1_0_gir_LIBS = libgocl-pixbuf-1.0.la libgocl-1.0.la
GoclPixbuf_1_0_gir_EXPORT_PACKAGES = gocl-pixbuf-1.0
GoclPixbuf_1_0_gir_SCANNERFLAGS = --include-uninstalled=Gocl-1.0.gir --c-include=gocl-pixbuf.h \
	--identifier-prefix=GoclPixbuf --symbol-prefix=gocl_pixbuf
GoclPixbuf_1_0_gir_FILES = pixbuf/gocl-pixbuf.h $(filter %.c,$(libgocl_pixbuf_1_0_la_SOURCES))
endif

if HAVE_VAPIGEN
vapi_DATA += gocl-pixbuf-1.0.vapi gocl-pixbuf-1.0.deps

gocl-pixbuf-1.0.vapi: GoclPixbuf-1.0.gir pixbuf/GoclPixbuf-1.0.metadata gocl-1.0.vapi gocl-1.0.deps
	$(AM_V_GEN) $(companion_vapigen) --pkg=gdk-pixbuf-2.0 --metadatadir=$(srcdir)/pixbuf $< && touch $@

gocl-pixbuf-1.0.deps:
	$(AM_V_GEN) printf '%s\n' gocl-1.0 gdk-pixbuf-2.0 >$@
endif
endif
