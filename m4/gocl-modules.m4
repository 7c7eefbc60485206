# GOCL_OPTIONAL_MODULES(NAME, MODULES)
# Looks for pkg-config modules that only a part of the tree needs. Sets NAME_CFLAGS, NAME_LIBS and
# the conditional HAVE_NAME.
AC_DEFUN([GOCL_OPTIONAL_MODULES], [
  PKG_CHECK_MODULES([$1], [$2], [have_$1=yes], [have_$1=no])
  AM_CONDITIONAL([HAVE_$1], [test "$have_$1" = yes])
])
