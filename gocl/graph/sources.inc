libgocl_private_la_SOURCES += \
	gocl/graph/gocl-slot.c \
	$(NULL)
