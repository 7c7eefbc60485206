tensor_kernels = \
	gocl/tensor/kernels/library/complex.cl \
	gocl/tensor/kernels/library/numbers.cl \
	gocl/tensor/kernels/library/random.cl \
	gocl/tensor/kernels/map-cpu.cl \
	gocl/tensor/kernels/map-gpu.cl \
	gocl/tensor/kernels/prelude.cl \
	gocl/tensor/kernels/reduce-cpu.cl \
	gocl/tensor/kernels/reduce-gpu.cl \
	gocl/tensor/kernels/scan.cl \
	gocl/tensor/kernels/transpose.cl \
	$(NULL)

# Registered on first use, as the library does nothing at load.
tensor_resources = gocl/tensor/gocl-tensor-resources.c gocl/tensor/gocl-tensor-resources.h
nodist_libgocl_private_la_SOURCES += $(tensor_resources)

$(tensor_resources): gocl/tensor/gocl-tensor.gresource.xml $(tensor_kernels)
	$(AM_V_GEN) $(MKDIR_P) $(@D) && $(GLIB_COMPILE_RESOURCES) --generate --internal --manual-register \
		--c-name tensor --sourcedir $(srcdir)/gocl/tensor --target $@ $<

BUILT_SOURCES += $(tensor_resources)
CLEANFILES += $(tensor_resources)
EXTRA_DIST += gocl/tensor/gocl-tensor.gresource.xml $(tensor_kernels)

if HAVE_CLBLAST
helperexec_LTLIBRARIES = gocl/tensor/module/gocl-clblast.la
gocl_tensor_module_gocl_clblast_la_SOURCES = gocl/tensor/module/gocl-clblast.c
gocl_tensor_module_gocl_clblast_la_LDFLAGS = -module -avoid-version -no-undefined
gocl_tensor_module_gocl_clblast_la_LIBADD = $(CLBLAST_LIBS) $(GOCL_LIBS)
gocl/tensor/module/%.lo: AM_CPPFLAGS += $(CLBLAST_CFLAGS)

# The library looks for it beside itself, so the uninstalled one needs it there too.
uninstalled_clblast_module = .libs/gocl-1.0/gocl-clblast.so
noinst_SCRIPTS += $(uninstalled_clblast_module)
$(uninstalled_clblast_module): gocl/tensor/module/gocl-clblast.la
	$(AM_V_GEN) $(MKDIR_P) $(@D) && cp -f $(<D)/.libs/$(@F) $@
CLEANFILES += $(uninstalled_clblast_module)
endif
