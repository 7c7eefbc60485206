AM_CPPFLAGS += $(EPOXY_CFLAGS)
libgocl_private_la_LIBADD += $(EPOXY_LIBS)

if HAVE_EPOXY
include gocl/gl/sources-epoxy.inc
endif
