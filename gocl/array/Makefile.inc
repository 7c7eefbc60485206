array_kernels = \
	gocl/array/kernels/common.cl \
	gocl/array/kernels/cpu.cl \
	gocl/array/kernels/gpu.cl \
	gocl/array/kernels/group.cl \
	gocl/array/kernels/histogram.cl \
	gocl/array/kernels/scan-float.cl \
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
