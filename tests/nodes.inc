check_LTLIBRARIES += tests/libnodes.la tests/libnode-test.la
tests_libnodes_la_SOURCES = tests/support/nodes.c tests/support/nodes.h
tests_libnode_test_la_SOURCES = tests/support/node-test.c tests/support/node-test.h
node_test_ldadd = tests/libnode-test.la tests/libnodes.la $(test_ldadd)

check_LTLIBRARIES += tests/layers/unplug.la
tests_layers_unplug_la_SOURCES = tests/layers/unplug.c $(layer_sources)
tests_layers_unplug_la_LDFLAGS = $(layer_ldflags)
tests_layers_unplug_la_LIBADD = $(GOCL_LIBS)

c_tests += tests/test-address
tests_test_address_LDADD = libgocl-private.la
c_tests += tests/test-node-relay
tests_test_node_relay_LDADD = libgocl-private.la
c_tests += tests/test-pace
tests_test_pace_LDADD = libgocl-private.la
c_tests += tests/test-device-pool
tests_test_device_pool_LDADD = $(node_test_ldadd)
c_tests += tests/test-pool-platforms
tests_test_pool_platforms_LDADD = $(node_test_ldadd)

# These choose their own driver, so they are not among the tests that run on every one.
node_tests = tests/test-node-start tests/test-node-memory tests/test-node-loss \
	tests/test-node-launch tests/test-node-layout tests/test-node-times
tests_test_node_start_LDADD = $(node_test_ldadd)
tests_test_node_memory_LDADD = $(node_test_ldadd)
tests_test_node_loss_LDADD = $(node_test_ldadd)
tests_test_node_launch_LDADD = $(node_test_ldadd)
tests_test_node_layout_LDADD = $(node_test_ldadd)
tests_test_node_times_LDADD = $(node_test_ldadd)
if HAVE_PIXBUF
node_tests += tests/test-blur-folder
tests_test_blur_folder_LDADD = $(node_test_ldadd) $(PIXBUF_LIBS)
node_tests += tests/test-command-nodes
tests_test_command_nodes_LDADD = $(node_test_ldadd)
endif
check_PROGRAMS += $(node_tests)
TESTS += $(node_tests)
