EXTRA_DIST += bindings/vala/Gocl-1.0.metadata

if HAVE_VAPIGEN
vapidir = $(datadir)/vala/vapi
vapi_DATA = gocl-1.0.vapi gocl-1.0.deps
CLEANFILES += $(vapi_DATA) bindings/vala/Gocl-1.0.gir

# Scripts see OpenCL's handles as numbers. Vala becomes C, where they are pointers.
bindings/vala/Gocl-1.0.gir: Gocl-1.0.gir
	$(AM_V_GEN) $(MKDIR_P) $(@D) && \
	  sed 's/name="guint64" c:type="gpointer"/name="gpointer" c:type="gpointer"/' $< >$@

gocl-1.0.vapi: bindings/vala/Gocl-1.0.gir bindings/vala/Gocl-1.0.metadata
	$(AM_V_GEN) $(VAPIGEN) --quiet --library=gocl-1.0 --pkg=gio-2.0 \
	  --metadatadir=$(srcdir)/bindings/vala $< && touch $@

gocl-1.0.deps:
	$(AM_V_GEN) echo gio-2.0 >$@

uninstalled_environment += VALAC='$(VALAC)' VALA_CC='$(CC) $(CFLAGS) $(LDFLAGS)'
endif
