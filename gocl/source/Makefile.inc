AM_CPPFLAGS += -DGOCL_KERNEL_FOLDER='"$(datadir)/gocl"'

