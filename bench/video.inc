if HAVE_GST
c_benchmarks += bench/bench-video
bench/bench-video.$(OBJEXT): private AM_CFLAGS += $(GST_CFLAGS)
bench_bench_video_LDADD = libgocl-gst-1.0.la $(GST_LIBS) $(bench_ldadd)
endif
