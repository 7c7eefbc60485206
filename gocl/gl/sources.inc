libgocl_private_la_SOURCES += \
	gocl/gl/gocl-gl-context.c \
	gocl/gl/gocl-gl-current.c \
	gocl/gl/gocl-gl-current.h \
	gocl/gl/gocl-gl-image.c \
	gocl/gl/gocl-gl-texture.c \
	gocl/gl/gocl-gl-texture.h \
	gocl/gl/gocl-gl.c \
	$(NULL)
