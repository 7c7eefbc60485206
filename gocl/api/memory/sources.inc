libgocl_private_la_SOURCES += \
	gocl/api/memory/gocl-buffer-copy.c \
	gocl/api/memory/gocl-buffer-map.c \
	gocl/api/memory/gocl-buffer-private.h \
	gocl/api/memory/gocl-buffer-transfer.c \
	gocl/api/memory/gocl-buffer.c \
	gocl/api/memory/gocl-host-memory-private.h \
	gocl/api/memory/gocl-host-memory.c \
	gocl/api/memory/gocl-image-copy.c \
	gocl/api/memory/gocl-image-fill-copy.c \
	gocl/api/memory/gocl-image-map.c \
	gocl/api/memory/gocl-image-private.h \
	gocl/api/memory/gocl-image-read-write.c \
	gocl/api/memory/gocl-image-transfer.c \
	gocl/api/memory/gocl-image-wrap.c \
	gocl/api/memory/gocl-image.c \
	gocl/api/memory/gocl-interop.c \
	gocl/api/memory/gocl-pipe-private.h \
	gocl/api/memory/gocl-pipe.c \
	gocl/api/memory/gocl-queue-raw.c \
	gocl/api/memory/gocl-sampler-private.h \
	gocl/api/memory/gocl-sampler.c \
	$(NULL)
