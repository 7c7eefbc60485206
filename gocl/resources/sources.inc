libgocl_private_la_SOURCES += \
	gocl/resources/gocl-resources-kernel.c \
	gocl/resources/gocl-resources-private.h \
	gocl/resources/gocl-resources-request.c \
	gocl/resources/gocl-resources-request.h \
	gocl/resources/gocl-resources.c \
	$(NULL)
