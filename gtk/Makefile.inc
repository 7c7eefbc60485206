EXTRA_DIST += gtk/libgocl-gtk.sym gtk/GoclGtk-1.0.metadata

if HAVE_GTK
lib_LTLIBRARIES += libgocl-gtk-1.0.la
goclinclude_HEADERS += gtk/gocl-gtk.h
pkgconfig_DATA += gtk/gocl-gtk-1.0.pc
libgocl_gtk_1_0_la_SOURCES = \
	gtk/gocl-gtk-paintable.c \
	gtk/gocl-gtk-private.h \
	gtk/gocl-gtk-texture.c \
	$(NULL)
libgocl_gtk_1_0_la_LIBADD = $(library_ldadd) $(GTK_LIBS)
libgocl_gtk_1_0_la_LDFLAGS = $(companion_ldflags) -Wl,--version-script=$(srcdir)/gtk/libgocl-gtk.sym
gtk/%.lo: private AM_CFLAGS += $(GTK_CFLAGS) -fvisibility=hidden -DG_LOG_DOMAIN=\"GoclGtk\"

if HAVE_INTROSPECTION
INTROSPECTION_GIRS += GoclGtk-1.0.gir
gir_DATA += GoclGtk-1.0.gir
typelib_DATA += GoclGtk-1.0.typelib

GoclGtk-1.0.gir: libgocl-gtk-1.0.la Gocl-1.0.gir
GoclGtk_1_0_gir_INCLUDES = Gdk-4.0
GoclGtk_1_0_gir_CFLAGS = $(Gocl_1_0_gir_CFLAGS) $(GTK_CFLAGS)
GoclGtk_1_0_gir_LIBS = libgocl-gtk-1.0.la libgocl-1.0.la
GoclGtk_1_0_gir_EXPORT_PACKAGES = gocl-gtk-1.0
GoclGtk_1_0_gir_SCANNERFLAGS = --include-uninstalled=Gocl-1.0.gir --c-include=gocl-gtk.h \
	--identifier-prefix=GoclGtk --symbol-prefix=gocl_gtk
GoclGtk_1_0_gir_FILES = gtk/gocl-gtk.h $(filter %.c,$(libgocl_gtk_1_0_la_SOURCES))
endif

if HAVE_VAPIGEN
vapi_DATA += gocl-gtk-1.0.vapi gocl-gtk-1.0.deps

gocl-gtk-1.0.vapi: GoclGtk-1.0.gir gtk/GoclGtk-1.0.metadata gocl-1.0.vapi gocl-1.0.deps
	$(AM_V_GEN) $(companion_vapigen) --pkg=gtk4 --metadatadir=$(srcdir)/gtk $< && touch $@

gocl-gtk-1.0.deps:
	$(AM_V_GEN) printf '%s\n' gocl-1.0 gtk4 >$@
endif
endif
