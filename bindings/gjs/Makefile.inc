gjs_signatures = bindings/gjs/overrides/_Gocl/signatures.js

# The scripts need Python 3, as g-ir-scanner does.
gjs_generate = PYTHONDONTWRITEBYTECODE=1 $(srcdir)/bindings/gjs

EXTRA_DIST += bindings/gjs/gir.py bindings/gjs/make-signatures.py

if HAVE_INTROSPECTION
gjsoverridesdir = $(datadir)/gjs-1.0/overrides
dist_gjsoverrides_DATA = bindings/gjs/overrides/Gocl.js

gjspartsdir = $(gjsoverridesdir)/_Gocl
dist_gjsparts_DATA = \
	bindings/gjs/overrides/_Gocl/buffers.js \
	bindings/gjs/overrides/_Gocl/calls.js \
	bindings/gjs/overrides/_Gocl/collector.js \
	bindings/gjs/overrides/_Gocl/kernels.js \
	bindings/gjs/overrides/_Gocl/transfers.js \
	bindings/gjs/overrides/_Gocl/values.js \
	bindings/gjs/overrides/_Gocl/views.js
nodist_gjsparts_DATA = $(gjs_signatures)
CLEANFILES += $(gjs_signatures)

$(gjs_signatures): Gocl-1.0.gir bindings/gjs/make-signatures.py bindings/gjs/gir.py
	$(AM_V_GEN) $(MKDIR_P) $(@D) && $(gjs_generate)/make-signatures.py $< >$@.tmp && mv $@.tmp $@
endif

uninstalled_environment += GJS='$(GJS)' GJS_PATH='$(abs_top_srcdir)/bindings/gjs:$(abs_top_builddir)/bindings/gjs'
