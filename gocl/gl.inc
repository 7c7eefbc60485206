AM_CPPFLAGS += $(EPOXY_CFLAGS)
libgocl_private_la_LIBADD += $(EPOXY_LIBS)
