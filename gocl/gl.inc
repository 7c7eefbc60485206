AM_CPPFLAGS += $(EPOXY_CFLAGS)
libgocl_private_la_LIBADD += $(EPOXY_LIBS)

if HAVE_EPOXY
libgocl_private_la_SOURCES += \
	gocl/gocl-gl-bound.c \
	gocl/gocl-gl-bound.h \
	gocl/gocl-gl-es.c \
	gocl/gocl-gl-es.h \
	gocl/gocl-gl-modes.c \
	gocl/gocl-gl-modes.h \
	$(NULL)
endif
