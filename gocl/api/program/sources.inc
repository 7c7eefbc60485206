libgocl_private_la_SOURCES += \
	gocl/api/program/gocl-argument-convert.c \
	gocl/api/program/gocl-argument-convert.h \
	gocl/api/program/gocl-build-request.c \
	gocl/api/program/gocl-build-request.h \
	gocl/api/program/gocl-cache.c \
	gocl/api/program/gocl-event-autorelease.c \
	gocl/api/program/gocl-event-autorelease.h \
	gocl/api/program/gocl-kernel-arguments.c \
	gocl/api/program/gocl-kernel-limits.c \
	gocl/api/program/gocl-kernel-private.h \
	gocl/api/program/gocl-kernel-run.c \
	gocl/api/program/gocl-kernel.c \
	gocl/api/program/gocl-program-build.c \
	gocl/api/program/gocl-program-job.c \
	gocl/api/program/gocl-program-job.h \
	gocl/api/program/gocl-program-link.c \
	gocl/api/program/gocl-program-monitor.c \
	gocl/api/program/gocl-program-new.c \
	gocl/api/program/gocl-program-private.h \
	gocl/api/program/gocl-program-save.c \
	gocl/api/program/gocl-program.c \
	gocl/api/program/gocl-value-private.h \
	gocl/api/program/gocl-value.c \
	$(NULL)
