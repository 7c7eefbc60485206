if HAVE_GST
check_LTLIBRARIES += tests/libvideo.la
tests_libvideo_la_SOURCES = tests/support/video.c tests/support/video.h
tests_libvideo_la_LIBADD = libgocl-gst-1.0.la $(GST_LIBS) $(GST_TEST_LIBS)
tests/support/video.lo tests/sweep/video.$(OBJEXT): private AM_CFLAGS += $(GST_CFLAGS) $(GST_TEST_CFLAGS)
tests/test-video-%.$(OBJEXT): private AM_CFLAGS += $(GST_CFLAGS) $(GST_TEST_CFLAGS)
video_ldadd = tests/libvideo.la $(test_ldadd)

c_tests += tests/test-video-filter tests/test-video-frames tests/test-video-stream
costly_tests += tests/test-video-frames
driver_independent_tests += tests/test-video-stream
tests_test_video_filter_LDADD = $(video_ldadd)
tests_test_video_frames_LDADD = $(video_ldadd)
tests_test_video_stream_LDADD = $(video_ldadd)
script_tests += tests/test-video-plugin.sh
if HAVE_GTK
if HAVE_INTROSPECTION
script_tests += tests/test-gjs-video.sh
endif
endif

tests_test_sweep_SOURCES += tests/sweep/video.c
tests_test_sweep_LDADD += tests/libvideo.la

if HAVE_REMOTE
node_tests += tests/test-video-node
tests_test_video_node_LDADD = $(video_ldadd)
endif
else
tests_test_sweep_SOURCES += tests/sweep/video-absent.c
endif
