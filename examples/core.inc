noinst_PROGRAMS += examples/hello-async examples/hello-sync
EXTRA_DIST += examples/blur.cl

if HAVE_PIXBUF
noinst_PROGRAMS += examples/blur
examples_blur_CPPFLAGS = $(AM_CPPFLAGS) -DEXAMPLES_DIR='"$(abs_top_srcdir)/examples"'
examples_blur_LDADD = $(LDADD) $(PIXBUF_LIBS)
endif
