m4_define([gocl_major], [1])
m4_define([gocl_minor], [1])
m4_define([gocl_micro], [0])

AC_PREREQ([2.69])
AC_INIT([Gocl], [gocl_major.gocl_minor.gocl_micro], [], [gocl])
AC_CONFIG_SRCDIR([gocl/gocl.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects dist-xz no-dist-gzip tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_SUBST([GOCL_MAJOR_VERSION], [gocl_major])
AC_SUBST([GOCL_MINOR_VERSION], [gocl_minor])
AC_SUBST([GOCL_MICRO_VERSION], [gocl_micro])

# libtool's current:revision:age. A release that adds symbols raises current and age, and zeroes
# revision. Any other raises revision. None removes a symbol.
AC_SUBST([GOCL_LT_VERSION], [1:0:1])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_PROG_AWK
AM_PROG_AR
LT_INIT([disable-static])
LT_LIB_M
AC_CHECK_FUNCS([__cxa_thread_atexit_impl])

PKG_CHECK_MODULES([GOCL], [gio-2.0 >= 2.74 OpenCL >= 1.2])
PKG_CHECK_VAR([GLIB_MKENUMS], [glib-2.0], [glib_mkenums])
PKG_CHECK_VAR([GLIB_COMPILE_RESOURCES], [gio-2.0], [glib_compile_resources])
GOBJECT_INTROSPECTION_CHECK([1.74])
GOCL_OPTIONAL_MODULES([PIXBUF], [gdk-pixbuf-2.0 gio-unix-2.0])
GOCL_OPTIONAL_MODULES([GTK], [gtk4 >= 4.6])
AC_ARG_ENABLE([gst], [AS_HELP_STRING([--disable-gst], [leave out the GStreamer plugin and libgocl-gst])])
AS_IF([test "$enable_gst" != no],
  [PKG_CHECK_MODULES([GST], [gstreamer-video-1.0 >= 1.22], [have_gst=yes], [have_gst=no])])
AS_IF([test "$have_gst" = yes],
  [PKG_CHECK_MODULES([GST_TEST], [gstreamer-app-1.0 gstreamer-check-1.0 gstreamer-controller-1.0])])
AS_IF([test "$enable_gst:$have_gst" = yes:no], [AC_MSG_ERROR([--enable-gst needs gstreamer-video-1.0 1.22])])
AM_CONDITIONAL([HAVE_GST], [test "$have_gst" = yes])
GOCL_OPTIONAL_MODULES([CLBLAST], [clblast])
# Only for the report below: gocl-vkfft.c looks for the header by itself, in the same way.
AC_PREPROC_IFELSE([AC_LANG_SOURCE([[#if !__has_include(<vkFFT.h>)
#error
#endif]])], [have_vkfft=yes], [have_vkfft=no])
AM_CONDITIONAL([HAVE_VKFFT], [test "$have_vkfft" = yes])
AC_PATH_PROG([GJS], [gjs])
GOCL_CHECK_GL
GOCL_CHECK_PYTHON
GOCL_CHECK_VALA

AC_ARG_VAR([GI_DOCGEN], [the generator of the manual])
AS_IF([test "$found_introspection" = yes], [AC_PATH_PROG([GI_DOCGEN], [gi-docgen])], [GI_DOCGEN=])
AM_CONDITIONAL([HAVE_GI_DOCGEN], [test -n "$GI_DOCGEN"])

AC_ARG_ENABLE([remote], [AS_HELP_STRING([--disable-remote], [leave out devices on other machines])])
AM_CONDITIONAL([HAVE_REMOTE], [test "$enable_remote" != no])

WARN_CFLAGS="-Wall -Wextra -Wshadow -Wmissing-prototypes -Wformat=2"
WARN_SCANNER_FLAGS=--warn-all
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make compiler warnings errors])])
AS_IF([test "$enable_werror" = yes], [
  WARN_CFLAGS="$WARN_CFLAGS -Werror"
  WARN_SCANNER_FLAGS="$WARN_SCANNER_FLAGS --warn-error"
])
AC_SUBST([WARN_CFLAGS])
AC_SUBST([WARN_SCANNER_FLAGS])

AC_CONFIG_FILES([Makefile gocl/gocl-1.0.pc])
AC_CONFIG_FILES([gst/gocl-gst-1.0.pc gtk/gocl-gtk-1.0.pc pixbuf/gocl-pixbuf-1.0.pc])
AC_OUTPUT

dnl GOCL_REPORT(PART, CONDITIONAL, WHAT IT NEEDS)
m4_define([GOCL_REPORT], [AS_IF([test -z "$$2_TRUE"], [gocl_state=yes], [gocl_state="no; needs $3"])
AC_MSG_NOTICE([$1: $gocl_state])])
GOCL_REPORT([introspection and GJS], [HAVE_INTROSPECTION], [gobject-introspection])
GOCL_REPORT([Python], [HAVE_PYTHON], [introspection and PyGObject])
GOCL_REPORT([Vala], [HAVE_VAPIGEN], [introspection and vapigen])
GOCL_REPORT([picture files and the gocl command], [HAVE_PIXBUF], [gdk-pixbuf])
GOCL_REPORT([libgocl-gtk], [HAVE_GTK], [GTK 4.6])
GOCL_REPORT([the GStreamer plugin], [HAVE_GST], [GStreamer 1.22, and no --disable-gst])
GOCL_REPORT([GL textures], [HAVE_EPOXY], [libepoxy, and no --disable-gl])
GOCL_REPORT([FFTs], [HAVE_VKFFT], [VkFFT])
GOCL_REPORT([fast matrix products], [HAVE_CLBLAST], [CLBlast])
GOCL_REPORT([the manual], [HAVE_GI_DOCGEN], [introspection and gi-docgen])
GOCL_REPORT([remote nodes], [HAVE_REMOTE], [--enable-remote])
