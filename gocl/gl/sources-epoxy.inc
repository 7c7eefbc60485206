libgocl_private_la_SOURCES += \
	gocl/gl/gocl-gl-binding.c \
	gocl/gl/gocl-gl-binding.h \
	gocl/gl/gocl-gl-pixel-store.c \
	gocl/gl/gocl-gl-pixel-store.h \
	gocl/gl/gocl-gl-readback-es.c \
	gocl/gl/gocl-gl-readback-es.h \
	$(NULL)
