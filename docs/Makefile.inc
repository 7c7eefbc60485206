# "make docs" builds the manual in docs/gocl-1.0, and "make install-html" installs it.

# The tutorials, the guides and the reference.
guide_order = overview getting-started \
	tutorial-kernel tutorial-photo tutorial-window tutorial-video tutorial-solver \
	c gjs python vala command migrating pictures picture-files video tensors python-tensors arrays \
	kernels types kernel-files memory images gl order responsive graphs checking timeline \
	devices nodes interop packaging \
	limits stability drivers quirks performance benchmarks architecture testing

reference = $(srcdir)/docs/reference
guides = $(wildcard $(guide_order:%=$(reference)/%.md))
pictures = $(wildcard $(reference)/*.png $(reference)/*.jpg)
EXTRA_DIST += $(guides) $(pictures) docs/reference/gocl.toml.in docs/reference/urlmap.js

# The guides link to each other's sources, so that they can be read as they are. gi-docgen has
# no highlighter for OpenCL C.
docs/pages/%.md: $(reference)/%.md
	$(AM_V_at)$(MKDIR_P) $(@D) && sed -E 's/(\]\([a-z-]+)\.md([)#])/\1.html\2/g; s/^```opencl$$/```c/' $< >$@

docs/gocl.toml: docs/reference/gocl.toml.in $(guides) $(pictures) Makefile
	$(AM_V_GEN) $(MKDIR_P) $(@D) && sed -e 's/[@]VERSION@/$(VERSION)/' \
	  -e 's/[@]GUIDES@/$(patsubst %,"%",$(notdir $(guides)))/; s/[@]PICTURES@/$(patsubst %,"%",$(notdir $(pictures)))/' \
	  -e '/^content_/s/" "/", "/g' $< >$@

if HAVE_GI_DOCGEN
docs/gocl.stamp: Gocl-1.0.gir docs/gocl.toml docs/reference/urlmap.js $(guides:$(reference)/%=docs/pages/%)
	$(AM_V_GEN) rm -rf docs/gocl-1.0 && $(GI_DOCGEN) generate --quiet --config=docs/gocl.toml \
	  --content-dir=docs/pages --content-dir=$(reference) --no-namespace-dir --output-dir=docs/gocl-1.0 \
	  --fatal-warnings $< && touch $@
else
docs/gocl.stamp:
	@echo "The manual needs gi-docgen and introspection. Install them, and run configure again." >&2; false
endif

uninstalled_environment += GI_DOCGEN='$(GI_DOCGEN)'

# The libraries on top of libgocl have their API pages in folders of the manual.
EXTRA_DIST += docs/reference/library.toml.in
docs_stamps = docs/gocl.stamp
if HAVE_PIXBUF
docs_stamps += docs/GoclPixbuf.stamp
endif
if HAVE_GTK
docs_stamps += docs/GoclGtk.stamp
endif

docs/Gocl%.stamp: docs/gocl.stamp Gocl%-1.0.gir docs/reference/library.toml.in
	$(AM_V_GEN) sed 's/[@]VERSION@/$(VERSION)/' $(reference)/library.toml.in >$(@:.stamp=.toml) && \
	  $(GI_DOCGEN) generate --quiet --config=$(@:.stamp=.toml) --add-include-path=. --content-dir=$(reference) \
	  --no-namespace-dir --output-dir=docs/gocl-1.0/Gocl$* --fatal-warnings Gocl$*-1.0.gir && touch $@

.PHONY: docs
docs html-local: $(docs_stamps)

# Where Devhelp looks.
manualdir = $(datadir)/doc/gocl-1.0

install-html-local: $(docs_stamps)
	$(MKDIR_P) '$(DESTDIR)$(manualdir)'
	cp -R docs/gocl-1.0/. '$(DESTDIR)$(manualdir)'
	chmod -R u=rwX,go=rX '$(DESTDIR)$(manualdir)'

uninstall-local:
	rm -rf '$(DESTDIR)$(manualdir)'

mostlyclean-local:
	rm -rf docs/gocl-1.0 docs/*.stamp docs/*.toml docs/pages
