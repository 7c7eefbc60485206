libgocl_private_la_SOURCES += \
	gocl/remote/gocl-remote-registry.h \
	gocl/remote/gocl-remotes.c \
	$(NULL)

if HAVE_REMOTE
libgocl_private_la_SOURCES += \
	gocl/remote/gocl-coherence.c \
	gocl/remote/gocl-coherence.h \
	gocl/remote/gocl-pocl-driver.c \
	gocl/remote/gocl-pocl-driver.h \
	gocl/remote/gocl-pocl-preflight.c \
	gocl/remote/gocl-pocl-preflight.h \
	gocl/remote/gocl-pocl-writer-thread.c \
	gocl/remote/gocl-pocl-writer-thread.h \
	gocl/remote/gocl-remote-address.c \
	gocl/remote/gocl-remote-address.h \
	gocl/remote/gocl-remote-proxy.c \
	gocl/remote/gocl-remote-proxy.h \
	gocl/remote/gocl-remote-registry.c \
	gocl/remote/gocl-remote-server.c \
	gocl/remote/gocl-remote-server.h \
	$(NULL)
else
libgocl_private_la_SOURCES += gocl/remote/gocl-remote-absent.c
endif
