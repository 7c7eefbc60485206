AM_CPPFLAGS += -DGOCL_KERNEL_FOLDER='"$(datadir)/gocl"'

libgocl_private_la_SOURCES += \
	gocl/source/gocl-directive.c \
	gocl/source/gocl-directive.h \
	gocl/source/gocl-header.c \
	gocl/source/gocl-header.h \
	gocl/source/gocl-line-map.c \
	gocl/source/gocl-line-map.h \
	gocl/source/gocl-options.c \
	gocl/source/gocl-options.h \
	gocl/source/gocl-seal.c \
	gocl/source/gocl-seal.h \
	gocl/source/gocl-source-file.c \
	gocl/source/gocl-source-file.h \
	gocl/source/gocl-source-limits.h \
	gocl/source/gocl-store.c \
	gocl/source/gocl-store.h \
	gocl/source/gocl-unit.c \
	gocl/source/gocl-unit.h \
	$(NULL)
