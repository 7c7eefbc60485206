public_headers = \
	gocl/array/gocl-array.h \
	gocl/engine/gocl-device-info-type.h \
	gocl/engine/gocl-error-codes.h \
	gocl/engine/gocl-map-flags.h \
	gocl/gocl-buffer.h \
	gocl/gocl-bytes.h \
	gocl/gocl-cache.h \
	gocl/gocl-context.h \
	gocl/gocl-device-info.h \
	gocl/gocl-device-pool.h \
	gocl/gocl-device.h \
	gocl/gocl-diagnostic.h \
	gocl/gocl-enums.h \
	gocl/gocl-error.h \
	gocl/gocl-event.h \
	gocl/gocl-gl.h \
	gocl/gocl-host-memory.h \
	gocl/gocl-image-desc.h \
	gocl/gocl-image-format.h \
	gocl/gocl-image.h \
	gocl/gocl-interop.h \
	gocl/gocl-kernel.h \
	gocl/gocl-opencl.h \
	gocl/gocl-platform-info.h \
	gocl/gocl-pool-job.h \
	gocl/gocl-program-monitor.h \
	gocl/gocl-program.h \
	gocl/gocl-queue.h \
	gocl/gocl-range.h \
	gocl/gocl-rect.h \
	gocl/gocl-remotes.h \
	gocl/gocl-resources.h \
	gocl/gocl-sampler.h \
	gocl/gocl-types.h \
	gocl/gocl-user-event.h \
	gocl/gocl-value.h \
	gocl/gocl.h \
	$(NULL)

class_sources = \
	gocl/gocl-argument.c \
	gocl/gocl-argument.h \
	gocl/gocl-batch.c \
	gocl/gocl-batch.h \
	gocl/gocl-binary.c \
	gocl/gocl-binary.h \
	gocl/gocl-buffer-copy.c \
	gocl/gocl-buffer-map.c \
	gocl/gocl-buffer-private.h \
	gocl/gocl-buffer-transfer.c \
	gocl/gocl-buffer.c \
	gocl/gocl-build-cache.c \
	gocl/gocl-build-cache.h \
	gocl/gocl-build.c \
	gocl/gocl-build.h \
	gocl/gocl-bytes.c \
	gocl/gocl-cache.c \
	gocl/gocl-compiler.c \
	gocl/gocl-compiler.h \
	gocl/gocl-context-private.h \
	gocl/gocl-context.c \
	gocl/gocl-device-info.c \
	gocl/gocl-device-partition.c \
	gocl/gocl-device-pool.c \
	gocl/gocl-device-private.h \
	gocl/gocl-device.c \
	gocl/gocl-diagnostic.c \
	gocl/gocl-error-private.h \
	gocl/gocl-error.c \
	gocl/gocl-event-keeper.c \
	gocl/gocl-event-keeper.h \
	gocl/gocl-event-private.h \
	gocl/gocl-event.c \
	gocl/gocl-gl-context.c \
	gocl/gocl-gl-texture.c \
	gocl/gocl-gl-texture.h \
	gocl/gocl-gl.c \
	gocl/gocl-host-memory-private.h \
	gocl/gocl-host-memory.c \
	gocl/gocl-image-copy.c \
	gocl/gocl-image-desc-private.h \
	gocl/gocl-image-desc.c \
	gocl/gocl-image-format-private.h \
	gocl/gocl-image-format.c \
	gocl/gocl-image-memory.c \
	gocl/gocl-image-memory.h \
	gocl/gocl-image-private.h \
	gocl/gocl-image-transfer.c \
	gocl/gocl-image-wrap.c \
	gocl/gocl-image.c \
	gocl/gocl-interop.c \
	gocl/gocl-kernel-arguments.c \
	gocl/gocl-kernel-limits.c \
	gocl/gocl-kernel-private.h \
	gocl/gocl-kernel-run.c \
	gocl/gocl-kernel.c \
	gocl/gocl-launch.c \
	gocl/gocl-launch.h \
	gocl/gocl-platform-info.c \
	gocl/gocl-pool-job-private.h \
	gocl/gocl-pool-job.c \
	gocl/gocl-probe.c \
	gocl/gocl-probe.h \
	gocl/gocl-program-build.c \
	gocl/gocl-program-job.c \
	gocl/gocl-program-job.h \
	gocl/gocl-program-link.c \
	gocl/gocl-program-monitor.c \
	gocl/gocl-program-new.c \
	gocl/gocl-program-private.h \
	gocl/gocl-program-save.c \
	gocl/gocl-program.c \
	gocl/gocl-queue-private.h \
	gocl/gocl-queue.c \
	gocl/gocl-range-private.h \
	gocl/gocl-range.c \
	gocl/gocl-raw.c \
	gocl/gocl-recipe.c \
	gocl/gocl-recipe.h \
	gocl/gocl-rect-private.h \
	gocl/gocl-rect.c \
	gocl/gocl-remotes.c \
	gocl/gocl-resources-kernel.c \
	gocl/gocl-resources-private.h \
	gocl/gocl-resources-request.c \
	gocl/gocl-resources-request.h \
	gocl/gocl-resources.c \
	gocl/gocl-sampler-private.h \
	gocl/gocl-sampler.c \
	gocl/gocl-signature.c \
	gocl/gocl-signature.h \
	gocl/gocl-spirv.c \
	gocl/gocl-spirv.h \
	gocl/gocl-stand-in.c \
	gocl/gocl-stand-in.h \
	gocl/gocl-type.c \
	gocl/gocl-type.h \
	gocl/gocl-user-event.c \
	gocl/gocl-value-private.h \
	gocl/gocl-value.c \
	$(NULL)

generated_headers = gocl/gocl-enum-types.h gocl/gocl-version.h

goclincludedir = $(includedir)/gocl-1.0
nobase_goclinclude_HEADERS = $(public_headers)
nobase_nodist_goclinclude_HEADERS = $(generated_headers)

# Everything, unexported parts too, for the tests of those.
noinst_LTLIBRARIES += libgocl-private.la
libgocl_private_la_SOURCES = $(class_sources)
nodist_libgocl_private_la_SOURCES = gocl/gocl-enum-types.c
libgocl_private_la_LIBADD = $(GOCL_LIBS) $(LIBM)

# Only declarations with a GOCL_AVAILABLE_IN_* macro are exported. The flags are set by pattern,
# because per-target flags would make Automake rename every object file.
gocl/%.lo: AM_CFLAGS += -fvisibility=hidden -DG_LOG_DOMAIN=\"Gocl\"

include gocl/array/Makefile.inc
include gocl/engine/Makefile.inc
include gocl/gl.inc
include gocl/probe/Makefile.inc
include gocl/source/Makefile.inc

# Its threads and its exit handler outlive dlclose(), hence nodelete.
lib_LTLIBRARIES = libgocl-1.0.la
libgocl_1_0_la_SOURCES =
libgocl_1_0_la_LIBADD = libgocl-private.la
libgocl_1_0_la_LDFLAGS = -version-info $(GOCL_LT_VERSION) -no-undefined -Wl,-z,nodelete \
	-Wl,-Bsymbolic-functions -Wl,--version-script=$(srcdir)/gocl/libgocl.sym
EXTRA_libgocl_1_0_la_DEPENDENCIES = gocl/libgocl.sym

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = gocl/gocl-1.0.pc

gocl/gocl-enum-types.%: gocl/gocl-enum-types.%.in $(public_headers)
	$(AM_V_GEN) $(GLIB_MKENUMS) --template $< --output $@ $(filter %.h,$^)

BUILT_SOURCES += gocl/gocl-enum-types.c gocl/gocl-enum-types.h
CLEANFILES += gocl/gocl-enum-types.c gocl/gocl-enum-types.h
EXTRA_DIST += gocl/gocl-enum-types.c.in gocl/gocl-enum-types.h.in gocl/libgocl.sym

-include $(INTROSPECTION_MAKEFILE)

if HAVE_INTROSPECTION
INTROSPECTION_GIRS = Gocl-1.0.gir
INTROSPECTION_SCANNER_ARGS = --warn-all --warn-error --quiet --c-include=gocl/gocl.h \
	--sources-top-dirs=$(abs_top_srcdir)

Gocl-1.0.gir: libgocl-1.0.la
Gocl_1_0_gir_INCLUDES = Gio-2.0
Gocl_1_0_gir_CFLAGS = -I$(top_builddir) -I$(top_srcdir) $(GOCL_CFLAGS)
Gocl_1_0_gir_LIBS = libgocl-1.0.la
Gocl_1_0_gir_EXPORT_PACKAGES = gocl-1.0
Gocl_1_0_gir_FILES = $(filter-out gocl/gocl-opencl.h,$(public_headers)) $(generated_headers) \
	$(filter %.c,$(libgocl_private_la_SOURCES))

girdir = $(datadir)/gir-1.0
gir_DATA = Gocl-1.0.gir
typelibdir = $(libdir)/girepository-1.0
typelib_DATA = Gocl-1.0.typelib
CLEANFILES += $(gir_DATA) $(typelib_DATA)
endif
