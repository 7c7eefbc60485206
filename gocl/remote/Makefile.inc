if HAVE_REMOTE
helperexec_PROGRAMS += gocl/remote/helper/gocl-probe
gocl_remote_helper_gocl_probe_LDADD = $(GOCL_LIBS)
endif
