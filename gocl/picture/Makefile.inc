picture_kernels = \
	gocl/picture/kernels/area.cl \
	gocl/picture/kernels/bilateral.cl \
	gocl/picture/kernels/box.cl \
	gocl/picture/kernels/composite.cl \
	gocl/picture/kernels/convolve.cl \
	gocl/picture/kernels/each-pixel.cl \
	gocl/picture/kernels/encode-yuv.cl \
	gocl/picture/kernels/extreme.cl \
	gocl/picture/kernels/histogram.cl \
	gocl/picture/kernels/library/colors.cl \
	gocl/picture/kernels/library/pixels.cl \
	gocl/picture/kernels/median.cl \
	gocl/picture/kernels/nearest.cl \
	gocl/picture/kernels/pixel-access.cl \
	gocl/picture/kernels/separable-cpu.cl \
	gocl/picture/kernels/separable-gpu.cl \
	gocl/picture/kernels/sobel.cl \
	gocl/picture/kernels/stage.cl \
	gocl/picture/kernels/statistics.cl \
	gocl/picture/kernels/warp.cl \
	gocl/picture/kernels/weights.cl \
	$(NULL)

# Registered on first use, as the library does nothing at load.
picture_resources = gocl/picture/gocl-picture-resources.c gocl/picture/gocl-picture-resources.h
nodist_libgocl_private_la_SOURCES += $(picture_resources)

$(picture_resources): gocl/picture/gocl-picture.gresource.xml $(picture_kernels)
	$(AM_V_GEN) $(MKDIR_P) $(@D) && $(GLIB_COMPILE_RESOURCES) --generate --internal --manual-register \
		--c-name picture --sourcedir $(srcdir)/gocl/picture --target $@ $<

BUILT_SOURCES += $(picture_resources)
CLEANFILES += $(picture_resources)
EXTRA_DIST += gocl/picture/gocl-picture.gresource.xml $(picture_kernels)
