EXTRA_DIST += tools/gocl.1 tools/completion/gocl

if HAVE_PIXBUF
noinst_LTLIBRARIES += tools/libcommand.la
tools_libcommand_la_SOURCES = \
	tools/arguments.c \
	tools/arguments.h \
	tools/build.c \
	tools/build.h \
	tools/cache.c \
	tools/devices.c \
	tools/edit.c \
	tools/npy.c \
	tools/npy.h \
	tools/numbers.c \
	tools/numbers.h \
	tools/outputs.c \
	tools/outputs.h \
	tools/pictures.c \
	tools/pictures.h \
	tools/progress.c \
	tools/progress.h \
	tools/run.c \
	tools/tool.c \
	tools/tool.h \
	$(NULL)
tools_libcommand_la_LIBADD = libgocl-pixbuf-1.0.la $(PIXBUF_LIBS)

bin_PROGRAMS = tools/gocl
tools_gocl_SOURCES = tools/main.c
tools_gocl_LDADD = tools/libcommand.la $(LDADD)

man1_MANS = tools/gocl.1
completiondir = $(datadir)/bash-completion/completions
completion_DATA = tools/completion/gocl
endif
