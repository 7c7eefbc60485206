if HAVE_CLBLAST
noinst_PROGRAMS += examples/clblast
examples_clblast_CPPFLAGS = $(AM_CPPFLAGS) $(CLBLAST_CFLAGS)
examples_clblast_LDADD = $(LDADD) $(CLBLAST_LIBS)
endif
