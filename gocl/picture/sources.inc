libgocl_private_la_SOURCES += \
	gocl/picture/gocl-cube.c \
	gocl/picture/gocl-cube.h \
	gocl/picture/gocl-operation-call.c \
	gocl/picture/gocl-operation-table.c \
	gocl/picture/gocl-operation.c \
	gocl/picture/gocl-operation.h \
	gocl/picture/gocl-picture-colors.c \
	gocl/picture/gocl-picture-device.c \
	gocl/picture/gocl-picture-functions.c \
	gocl/picture/gocl-picture-geometry.c \
	gocl/picture/gocl-picture-layout.c \
	gocl/picture/gocl-picture-lut.c \
	gocl/picture/gocl-picture-map.c \
	gocl/picture/gocl-picture-measure.c \
	gocl/picture/gocl-picture-new.c \
	gocl/picture/gocl-picture-planes.c \
	gocl/picture/gocl-picture-private.h \
	gocl/picture/gocl-picture-read.c \
	gocl/picture/gocl-picture-resample.c \
	gocl/picture/gocl-picture-windows.c \
	gocl/picture/gocl-picture-yuv.c \
	gocl/picture/gocl-picture.c \
	gocl/picture/gocl-pixel-format.c \
	gocl/picture/gocl-pixel-format.h \
	gocl/picture/gocl-pixel-kernel.c \
	gocl/picture/gocl-pixel-kernel.h \
	$(NULL)
