libgocl_private_la_SOURCES += \
	gocl/graph/gocl-graph-builder.c \
	gocl/graph/gocl-graph-private.h \
	gocl/graph/gocl-graph-run.c \
	gocl/graph/gocl-graph-step.c \
	gocl/graph/gocl-graph-step.h \
	gocl/graph/gocl-graph.c \
	gocl/graph/gocl-replay.c \
	gocl/graph/gocl-replay.h \
	gocl/graph/gocl-slot.c \
	$(NULL)
