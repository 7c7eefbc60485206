libgocl_private_la_SOURCES += \
	gocl/program/gocl-arguments.c \
	gocl/program/gocl-arguments.h \
	gocl/program/gocl-binary.c \
	gocl/program/gocl-binary.h \
	gocl/program/gocl-build-cache.c \
	gocl/program/gocl-build-cache.h \
	gocl/program/gocl-build.c \
	gocl/program/gocl-build.h \
	gocl/program/gocl-compiler.c \
	gocl/program/gocl-compiler.h \
	gocl/program/gocl-data-check.c \
	gocl/program/gocl-data-type-private.h \
	gocl/program/gocl-data-type.c \
	gocl/program/gocl-diagnostic.c \
	gocl/program/gocl-launch.c \
	gocl/program/gocl-launch.h \
	gocl/program/gocl-range-private.h \
	gocl/program/gocl-range-slices.c \
	gocl/program/gocl-range-slices.h \
	gocl/program/gocl-range.c \
	gocl/program/gocl-reflection.c \
	gocl/program/gocl-reflection.h \
	gocl/program/gocl-signature.c \
	gocl/program/gocl-signature.h \
	gocl/program/gocl-spirv.c \
	gocl/program/gocl-spirv.h \
	$(NULL)
