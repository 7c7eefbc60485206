# GOCL_CHECK_PYTHON
# Looks for a Python that has PyGObject, which the first one on PATH may not. Sets PYTHON, pythondir
# and the conditional HAVE_PYTHON.
AC_DEFUN([GOCL_CHECK_PYTHON], [
  AC_ARG_VAR([PYTHON], [a Python 3.9 or later with PyGObject])
  AC_CACHE_CHECK([for a Python with PyGObject], [ac_cv_path_PYTHON],
    [AC_PATH_PROGS_FEATURE_CHECK([PYTHON], [python3 python],
      [AS_IF(["$ac_path_PYTHON" -c 'import gi, sys; sys.exit(sys.version_info < (3, 9))' 2>/dev/null],
        [ac_cv_path_PYTHON=$ac_path_PYTHON ac_path_PYTHON_found=:])],
      [ac_cv_path_PYTHON=no])])
  AS_IF([test "$ac_cv_path_PYTHON" = no], [PYTHON=], [
    PYTHON=$ac_cv_path_PYTHON
    AC_MSG_CHECKING([where Python's overrides go])
    AS_IF([test "$prefix" = NONE], [gocl_prefix=$ac_default_prefix], [gocl_prefix=$prefix])
    # A folder under the prefix that this Python searches, if there is one. Debian's are not the usual.
    pythondir=`"$PYTHON" -c '[
import os, site, sys
lib = os.path.join(sys.argv[1], "lib")
found = [path for path in site.getsitepackages() if path.startswith(lib + os.sep)]
usual = os.path.join(lib, "python%d.%d" % sys.version_info[:2], "site-packages")
print("${prefix}/" + os.path.relpath((found + [usual])[0], sys.argv[1]))]' "$gocl_prefix"` ||
      AC_MSG_ERROR([$PYTHON does not run])
    AC_MSG_RESULT([$pythondir])
  ])
  AC_SUBST([pythondir])
  AM_CONDITIONAL([HAVE_PYTHON], [test -n "$PYTHON" && test "$found_introspection" = yes])
])
