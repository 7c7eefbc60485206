# GOCL_CHECK_VALA
# Looks for Vala's tools. Sets VAPIGEN, VALAC and the conditional HAVE_VAPIGEN. Vala's own macro is
# not used, since autogen.sh would then need Vala.
AC_DEFUN([GOCL_CHECK_VALA], [
  AC_ARG_VAR([VAPIGEN], [Vala's binding generator])
  AC_ARG_VAR([VALAC], [the Vala compiler, for the tests])
  AC_PATH_PROG([VAPIGEN], [vapigen])
  AC_PATH_PROG([VALAC], [valac])
  AM_CONDITIONAL([HAVE_VAPIGEN], [test -n "$VAPIGEN" && test "$found_introspection" = yes])
])
