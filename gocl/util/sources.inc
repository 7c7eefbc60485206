libgocl_private_la_SOURCES += \
	gocl/util/gocl-completion-source.c \
	gocl/util/gocl-completion-source.h \
	gocl/util/gocl-error-util.c \
	gocl/util/gocl-error-util.h \
	gocl/util/gocl-event-count.c \
	gocl/util/gocl-event-count.h \
	gocl/util/gocl-host-pool.c \
	gocl/util/gocl-host-pool.h \
	gocl/util/gocl-layout.c \
	gocl/util/gocl-layout.h \
	gocl/util/gocl-limits.h \
	gocl/util/gocl-lock.c \
	gocl/util/gocl-lock.h \
	gocl/util/gocl-memory-pressure.c \
	gocl/util/gocl-memory-pressure.h \
	gocl/util/gocl-reaper.c \
	gocl/util/gocl-reaper.h \
	gocl/util/gocl-scalar-type.c \
	gocl/util/gocl-scalar-type.h \
	gocl/util/gocl-shutdown.c \
	gocl/util/gocl-shutdown.h \
	gocl/util/gocl-spin-wait.c \
	gocl/util/gocl-spin-wait.h \
	gocl/util/gocl-thread.c \
	gocl/util/gocl-thread.h \
	$(NULL)
