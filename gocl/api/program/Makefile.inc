cachewriterexecdir = $(libdir)/gocl-1.0
cachewriterexec_PROGRAMS = gocl/api/program/helper/gocl-cache-writer
gocl_api_program_helper_gocl_cache_writer_LDADD = libgocl-private.la

# The library looks for it beside itself, so the uninstalled one needs it there too.
uninstalled_cache_writer = .libs/gocl-1.0/gocl-cache-writer
noinst_SCRIPTS = $(uninstalled_cache_writer)
$(uninstalled_cache_writer): gocl/api/program/helper/gocl-cache-writer$(EXEEXT)
	$(AM_V_GEN) $(MKDIR_P) $(@D) && cp -f $< $@
CLEANFILES += $(uninstalled_cache_writer)
