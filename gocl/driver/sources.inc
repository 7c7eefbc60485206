libgocl_private_la_SOURCES += \
	gocl/driver/gocl-cl.c \
	gocl/driver/gocl-cl.h \
	gocl/driver/gocl-device-query.c \
	gocl/driver/gocl-device-query.h \
	gocl/driver/gocl-event-wait.c \
	gocl/driver/gocl-event-wait.h \
	gocl/driver/gocl-image-support.c \
	gocl/driver/gocl-image-support.h \
	gocl/driver/gocl-quirks.c \
	gocl/driver/gocl-quirks.h \
	$(NULL)
