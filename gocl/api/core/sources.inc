libgocl_private_la_SOURCES += \
	gocl/api/core/gocl-bytes.c \
	gocl/api/core/gocl-context-private.h \
	gocl/api/core/gocl-context.c \
	gocl/api/core/gocl-device-info.c \
	gocl/api/core/gocl-device-limits.c \
	gocl/api/core/gocl-device-list.c \
	gocl/api/core/gocl-device-list.h \
	gocl/api/core/gocl-device-partition.c \
	gocl/api/core/gocl-device-private.h \
	gocl/api/core/gocl-device.c \
	gocl/api/core/gocl-error-private.h \
	gocl/api/core/gocl-error.c \
	gocl/api/core/gocl-event-private.h \
	gocl/api/core/gocl-event-progress.c \
	gocl/api/core/gocl-event.c \
	gocl/api/core/gocl-latest.c \
	gocl/api/core/gocl-platform-info.c \
	gocl/api/core/gocl-priority.c \
	gocl/api/core/gocl-queue-private.h \
	gocl/api/core/gocl-queue.c \
	gocl/api/core/gocl-user-event.c \
	gocl/api/core/gocl-version.c \
	$(NULL)
