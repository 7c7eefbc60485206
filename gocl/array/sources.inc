libgocl_private_la_SOURCES += \
	gocl/array/gocl-array-codegen.c \
	gocl/array/gocl-array-codegen.h \
	gocl/array/gocl-array-filter.c \
	gocl/array/gocl-array-histogram.c \
	gocl/array/gocl-array-limits.h \
	gocl/array/gocl-array-map.c \
	gocl/array/gocl-array-op.c \
	gocl/array/gocl-array-op.h \
	gocl/array/gocl-array-private.h \
	gocl/array/gocl-array-program.c \
	gocl/array/gocl-array-program.h \
	gocl/array/gocl-array-reduce.c \
	gocl/array/gocl-array-scan.c \
	gocl/array/gocl-array-sort.c \
	gocl/array/gocl-array-tuning.c \
	gocl/array/gocl-array-tuning.h \
	gocl/array/gocl-array.c \
	$(NULL)
