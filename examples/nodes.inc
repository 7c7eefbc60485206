if HAVE_PIXBUF
noinst_PROGRAMS += examples/blur-folder
examples_blur_folder_CPPFLAGS = $(AM_CPPFLAGS) -DEXAMPLES_DIR='"$(abs_top_srcdir)/examples"'
examples_blur_folder_LDADD = $(LDADD) $(PIXBUF_LIBS)
endif
