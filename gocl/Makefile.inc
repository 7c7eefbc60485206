public_headers = \
	gocl/array/gocl-array.h \
	gocl/engine/gocl-device-info-type.h \
	gocl/engine/gocl-error-codes.h \
	gocl/engine/gocl-map-flags.h \
	gocl/gocl-args.h \
	gocl/gocl-buffer.h \
	gocl/gocl-bytes.h \
	gocl/gocl-cache.h \
	gocl/gocl-context.h \
	gocl/gocl-data-type.h \
	gocl/gocl-device-info.h \
	gocl/gocl-device-pool.h \
	gocl/gocl-device.h \
	gocl/gocl-diagnostic.h \
	gocl/gocl-enums.h \
	gocl/gocl-error.h \
	gocl/gocl-event.h \
	gocl/gocl-gl.h \
	gocl/gocl-graph.h \
	gocl/gocl-host-memory.h \
	gocl/gocl-image-desc.h \
	gocl/gocl-image-format.h \
	gocl/gocl-image.h \
	gocl/gocl-interop.h \
	gocl/gocl-interrupt.h \
	gocl/gocl-kernel-call.h \
	gocl/gocl-kernel.h \
	gocl/gocl-latest.h \
	gocl/gocl-opencl.h \
	gocl/gocl-picture-enums.h \
	gocl/gocl-picture-layout.h \
	gocl/gocl-picture-operations.h \
	gocl/gocl-picture.h \
	gocl/gocl-pipe.h \
	gocl/gocl-platform-info.h \
	gocl/gocl-pool-job.h \
	gocl/gocl-priority.h \
	gocl/gocl-program-monitor.h \
	gocl/gocl-program.h \
	gocl/gocl-queue.h \
	gocl/gocl-range.h \
	gocl/gocl-rect.h \
	gocl/gocl-remotes.h \
	gocl/gocl-resources.h \
	gocl/gocl-sampler.h \
	gocl/gocl-slot.h \
	gocl/gocl-tensor-enums.h \
	gocl/gocl-tensor-fft.h \
	gocl/gocl-tensor-graph.h \
	gocl/gocl-tensor-routine.h \
	gocl/gocl-tensor.h \
	gocl/gocl-types.h \
	gocl/gocl-user-event.h \
	gocl/gocl-value.h \
	gocl/gocl.h \
	$(NULL)

generated_headers = gocl/gocl-enum-types.h gocl/gocl-version.h

goclincludedir = $(includedir)/gocl-1.0
nobase_goclinclude_HEADERS = $(public_headers)
nobase_nodist_goclinclude_HEADERS = $(generated_headers)

# Everything, unexported parts too, for the tests of those.
noinst_LTLIBRARIES += libgocl-private.la
libgocl_private_la_SOURCES =
nodist_libgocl_private_la_SOURCES = gocl/gocl-enum-types.c
libgocl_private_la_LIBADD = $(GOCL_LIBS) $(LIBM)

# Only declarations with a GOCL_AVAILABLE_IN_* macro are exported. The flags are set by pattern,
# because per-target flags would make Automake rename every object file.
gocl/%.lo: AM_CFLAGS += -fvisibility=hidden -DG_LOG_DOMAIN=\"Gocl\"

# Programs that the library runs, each made of one source file. It looks for them in a folder beside
# itself, so the uninstalled library needs them there too.
helperexecdir = $(libdir)/gocl-1.0
helperexec_PROGRAMS =
uninstalled_helpers = $(addprefix .libs/gocl-1.0/,$(notdir $(helperexec_PROGRAMS)))
noinst_SCRIPTS = $(uninstalled_helpers)
$(uninstalled_helpers): $(helperexec_PROGRAMS)
	$(AM_V_GEN) $(MKDIR_P) $(@D) && cp -f $(filter %/$(@F),$^) $@
CLEANFILES += $(uninstalled_helpers)

# The layers, from the bottom up.
include gocl/util/sources.inc
include gocl/source/sources.inc
include gocl/driver/sources.inc
include gocl/engine/sources.inc
include gocl/memory/sources.inc
include gocl/program/sources.inc
include gocl/remote/sources.inc
include gocl/api/core/sources.inc
include gocl/api/memory/sources.inc
include gocl/api/program/sources.inc
include gocl/gl/sources.inc
include gocl/pool/sources.inc
include gocl/resources/sources.inc
include gocl/graph/sources.inc
include gocl/array/sources.inc
include gocl/tensor/sources.inc
include gocl/picture/sources.inc

include gocl/api/program/Makefile.inc
include gocl/array/Makefile.inc
include gocl/gl/Makefile.inc
include gocl/picture/Makefile.inc
include gocl/remote/Makefile.inc
include gocl/source/Makefile.inc
include gocl/tensor/Makefile.inc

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

# If configure wrote this header, each run of it would make everything compile again.
gocl/gocl-version.h: gocl/gocl-version.h.in configure.ac
	$(AM_V_GEN) $(SHELL) ./config.status --quiet --file=$@

BUILT_SOURCES += gocl/gocl-enum-types.c $(generated_headers)
CLEANFILES += gocl/gocl-enum-types.c $(generated_headers)
EXTRA_DIST += gocl/gocl-enum-types.c.in gocl/gocl-enum-types.h.in gocl/gocl-version.h.in gocl/libgocl.sym

-include $(INTROSPECTION_MAKEFILE)

if HAVE_INTROSPECTION
INTROSPECTION_GIRS = Gocl-1.0.gir
INTROSPECTION_SCANNER_ARGS = $(WARN_SCANNER_FLAGS) --quiet --c-include=gocl/gocl.h \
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
