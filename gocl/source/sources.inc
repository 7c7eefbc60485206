libgocl_private_la_SOURCES += \
	gocl/source/gocl-binary-envelope.c \
	gocl/source/gocl-binary-envelope.h \
	gocl/source/gocl-directive.c \
	gocl/source/gocl-directive.h \
	gocl/source/gocl-disk-cache.c \
	gocl/source/gocl-disk-cache.h \
	gocl/source/gocl-expansion.c \
	gocl/source/gocl-expansion.h \
	gocl/source/gocl-header.c \
	gocl/source/gocl-header.h \
	gocl/source/gocl-line-map.c \
	gocl/source/gocl-line-map.h \
	gocl/source/gocl-macros.c \
	gocl/source/gocl-macros.h \
	gocl/source/gocl-name-search.c \
	gocl/source/gocl-name-search.h \
	gocl/source/gocl-options.c \
	gocl/source/gocl-options.h \
	gocl/source/gocl-source-file.c \
	gocl/source/gocl-source-file.h \
	gocl/source/gocl-source-limits.h \
	gocl/source/gocl-translation-unit.c \
	gocl/source/gocl-translation-unit.h \
	$(NULL)
