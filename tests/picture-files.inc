if HAVE_PIXBUF
c_tests += tests/test-picture-files
driver_independent_tests += tests/test-picture-files
tests_test_picture_files_LDADD = libgocl-pixbuf-1.0.la $(PIXBUF_LIBS) $(test_ldadd)
tests/sweep/pictures.$(OBJEXT): private AM_CFLAGS += -DWITH_PIXBUF $(PIXBUF_CFLAGS)
tests_test_sweep_LDADD += libgocl-pixbuf-1.0.la $(PIXBUF_LIBS)
script_tests += tests/test-command-picture.sh
if HAVE_INTROSPECTION
script_tests += tests/test-gjs-pictures.js
if HAVE_GTK
script_tests += tests/test-gjs-editor.sh
endif
endif
if HAVE_PYTHON
script_tests += tests/test-python-pictures.py
endif
endif

if HAVE_GTK
c_tests += tests/test-gtk
driver_independent_tests += tests/test-gtk
tests/test-gtk.$(OBJEXT): private AM_CFLAGS += $(GTK_CFLAGS)
tests_test_gtk_LDADD = libgocl-gtk-1.0.la $(GTK_LIBS) $(test_ldadd)
tests/sweep/pictures.$(OBJEXT): private AM_CFLAGS += -DWITH_GTK $(GTK_CFLAGS)
tests_test_sweep_LDADD += libgocl-gtk-1.0.la $(GTK_LIBS)
endif
