gjs_signatures = bindings/gjs/overrides/_Gocl/signatures.js

# The scripts need Python 3, as g-ir-scanner does.
gjs_generate = PYTHONDONTWRITEBYTECODE=1 $(srcdir)/bindings/gjs

gjs_readers = bindings/gjs/conveniences.py bindings/gjs/gir.py

EXTRA_DIST += $(gjs_readers) bindings/gjs/make-declarations.py bindings/gjs/make-signatures.py

if HAVE_INTROSPECTION
gjsoverridesdir = $(datadir)/gjs-1.0/overrides
dist_gjsoverrides_DATA = bindings/gjs/overrides/Gocl.js

gjspartsdir = $(gjsoverridesdir)/_Gocl
dist_gjsparts_DATA = \
	bindings/gjs/overrides/_Gocl/arrays.js \
	bindings/gjs/overrides/_Gocl/buffers.js \
	bindings/gjs/overrides/_Gocl/calls.js \
	bindings/gjs/overrides/_Gocl/collector.js \
	bindings/gjs/overrides/_Gocl/early-errors.js \
	bindings/gjs/overrides/_Gocl/gc-workaround.js \
	bindings/gjs/overrides/_Gocl/graphs.js \
	bindings/gjs/overrides/_Gocl/images.js \
	bindings/gjs/overrides/_Gocl/kernels.js \
	bindings/gjs/overrides/_Gocl/latest.js \
	bindings/gjs/overrides/_Gocl/layouts.js \
	bindings/gjs/overrides/_Gocl/mirrors.js \
	bindings/gjs/overrides/_Gocl/options.js \
	bindings/gjs/overrides/_Gocl/packing.js \
	bindings/gjs/overrides/_Gocl/parameters.js \
	bindings/gjs/overrides/_Gocl/picture-sources.js \
	bindings/gjs/overrides/_Gocl/pictures.js \
	bindings/gjs/overrides/_Gocl/pools.js \
	bindings/gjs/overrides/_Gocl/programs.js \
	bindings/gjs/overrides/_Gocl/properties.js \
	bindings/gjs/overrides/_Gocl/ranges.js \
	bindings/gjs/overrides/_Gocl/tensor-creation.js \
	bindings/gjs/overrides/_Gocl/tensors.js \
	bindings/gjs/overrides/_Gocl/transfers.js \
	bindings/gjs/overrides/_Gocl/values.js \
	bindings/gjs/overrides/_Gocl/views.js
nodist_gjsparts_DATA = $(gjs_signatures)
CLEANFILES += $(gjs_signatures)

$(gjs_signatures): Gocl-1.0.gir bindings/gjs/make-signatures.py $(gjs_readers)
	$(AM_V_GEN) $(MKDIR_P) $(@D) && $(gjs_generate)/make-signatures.py $< >$@.tmp && mv $@.tmp $@

gjstypesdir = $(datadir)/gocl-1.0/typescript
dist_gjstypes_DATA = \
	bindings/gjs/types/gocl.d.ts \
	bindings/gjs/types/introspected.d.ts \
	bindings/gjs/types/pictures.d.ts \
	bindings/gjs/types/platform.d.ts \
	bindings/gjs/types/tensors.d.ts

# The result is kept in the tree, so that tsc needs no build. A test checks that it is current.
update-typescript: Gocl-1.0.gir
	$(AM_V_GEN) $(gjs_generate)/make-declarations.py $< >$(srcdir)/bindings/gjs/types/introspected.d.ts
endif
.PHONY: update-typescript

uninstalled_environment += GJS='$(GJS)' GJS_PATH='$(abs_top_srcdir)/bindings/gjs:$(abs_top_builddir)/bindings/gjs'
