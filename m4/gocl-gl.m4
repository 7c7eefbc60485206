# GOCL_CHECK_GL
# Looks for libepoxy. Sets EPOXY_CFLAGS, EPOXY_LIBS and HAVE_EPOXY, as a macro and a conditional.
AC_DEFUN([GOCL_CHECK_GL], [
  AC_ARG_WITH([epoxy],
    [AS_HELP_STRING([--without-epoxy], [leave out GL textures, even if libepoxy is there])],
    [], [with_epoxy=auto])
  have_epoxy=no
  AS_IF([test "$with_epoxy" != no], [PKG_CHECK_MODULES([EPOXY], [epoxy >= 1.5], [have_epoxy=yes], [:])])
  AS_IF([test "$have_epoxy" = yes], [
    AC_DEFINE([HAVE_EPOXY], [1], [Define if GL textures are built, with libepoxy.])
    AC_SEARCH_LIBS([dlopen], [dl])
  ], [test "$with_epoxy" = yes], [AC_MSG_ERROR([--with-epoxy was given, but libepoxy was not found])])
  AM_CONDITIONAL([HAVE_EPOXY], [test "$have_epoxy" = yes])

  # Only a test needs X11.
  have_glx=no
  AS_IF([test "$have_epoxy" = yes], [PKG_CHECK_MODULES([GLX], [x11 glx], [have_glx=yes], [:])])
  AM_CONDITIONAL([HAVE_GLX], [test "$have_glx" = yes])
])
