libgocl_private_la_SOURCES += \
	gocl/pool/gocl-device-pool.c \
	gocl/pool/gocl-load-balancer.c \
	gocl/pool/gocl-load-balancer.h \
	gocl/pool/gocl-pool-job-private.h \
	gocl/pool/gocl-pool-job.c \
	gocl/pool/gocl-pool-run.c \
	gocl/pool/gocl-pool-run.h \
	$(NULL)
