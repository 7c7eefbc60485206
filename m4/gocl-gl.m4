# GOCL_CHECK_GL
# Looks for libepoxy. Sets EPOXY_CFLAGS, EPOXY_LIBS and HAVE_EPOXY, as a macro and a conditional.
AC_DEFUN([GOCL_CHECK_GL], [
  AC_ARG_WITH([epoxy], [AS_HELP_STRING([--without-epoxy], [the same as --disable-gl])], [], [with_epoxy=auto])
  AC_ARG_ENABLE([gl],
    [AS_HELP_STRING([--disable-gl], [leave out GL textures, and so libepoxy; --enable-gl fails without it])],
    [], [enable_gl=$with_epoxy])
  have_epoxy=no
  AS_IF([test "$enable_gl" != no], [PKG_CHECK_MODULES([EPOXY], [epoxy >= 1.5], [have_epoxy=yes], [:])])
  AS_IF([test "$have_epoxy" = yes], [
    AC_DEFINE([HAVE_EPOXY], [1], [Define if GL textures are built, with libepoxy.])
    AC_SEARCH_LIBS([dlopen], [dl])
  ], [test "$enable_gl" = yes], [AC_MSG_ERROR([GL textures were asked for, but libepoxy 1.5 was not found])])
  AM_CONDITIONAL([HAVE_EPOXY], [test "$have_epoxy" = yes])

  # Only a test needs X11.
  have_glx=no
  AS_IF([test "$have_epoxy" = yes], [PKG_CHECK_MODULES([GLX], [x11 glx], [have_glx=yes], [:])])
  AM_CONDITIONAL([HAVE_GLX], [test "$have_glx" = yes])
])
