if HAVE_REMOTE
probeexecdir = $(libdir)/gocl-1.0
probeexec_PROGRAMS = gocl/remote/helper/gocl-probe
gocl_remote_helper_gocl_probe_LDADD = $(GOCL_LIBS)

# The library looks for it beside itself, so the uninstalled one needs it there too.
noinst_SCRIPTS += .libs/gocl-1.0/gocl-probe
.libs/gocl-1.0/gocl-probe: gocl/remote/helper/gocl-probe$(EXEEXT)
	$(AM_V_GEN) $(MKDIR_P) $(@D) && cp -f $< $@
CLEANFILES += .libs/gocl-1.0/gocl-probe
endif
