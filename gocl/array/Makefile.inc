libgocl_private_la_SOURCES += \
	gocl/array/gocl-array-filter.c \
	gocl/array/gocl-array-histogram.c \
	gocl/array/gocl-array-limits.h \
	gocl/array/gocl-array-map.c \
	gocl/array/gocl-array-pool.c \
	gocl/array/gocl-array-pool.h \
	gocl/array/gocl-array-private.h \
	gocl/array/gocl-array-program.c \
	gocl/array/gocl-array-program.h \
	gocl/array/gocl-array-reduce.c \
	gocl/array/gocl-array-scan.c \
	gocl/array/gocl-array-shape.c \
	gocl/array/gocl-array-shape.h \
	gocl/array/gocl-array-sort.c \
	gocl/array/gocl-array.c \
	gocl/array/gocl-expression.c \
	gocl/array/gocl-expression.h \
	gocl/array/gocl-operation.c \
	gocl/array/gocl-operation.h \
	$(NULL)

array_kernels = \
	gocl/array/kernels/common.cl \
	gocl/array/kernels/cpu.cl \
	gocl/array/kernels/gpu.cl \
	gocl/array/kernels/group.cl \
	gocl/array/kernels/histogram.cl \
	gocl/array/kernels/scan-nvidia.cl \
	gocl/array/kernels/sort-cpu.cl \
	gocl/array/kernels/sort-gpu.cl \
	gocl/array/kernels/sort-key.cl \
	gocl/array/kernels/sort-nvidia.cl \
	$(NULL)

# Registered on first use, as the library does nothing at load.
array_resources = gocl/array/gocl-array-resources.c gocl/array/gocl-array-resources.h
nodist_libgocl_private_la_SOURCES += $(array_resources)

$(array_resources): gocl/array/gocl-array.gresource.xml $(array_kernels)
	$(AM_V_GEN) $(MKDIR_P) $(@D) && $(GLIB_COMPILE_RESOURCES) --generate --internal --manual-register \
		--c-name array --sourcedir $(srcdir)/gocl/array --target $@ $<

BUILT_SOURCES += $(array_resources)
CLEANFILES += $(array_resources)
EXTRA_DIST += gocl/array/gocl-array.gresource.xml $(array_kernels)
