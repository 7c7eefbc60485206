check_LTLIBRARIES += tests/libnodes.la tests/libnode-test.la
tests_libnodes_la_SOURCES = tests/support/nodes.c tests/support/nodes.h
tests_libnode_test_la_SOURCES = tests/support/node-test.c tests/support/node-test.h

check_LTLIBRARIES += tests/layers/unplug.la
tests_layers_unplug_la_SOURCES = tests/layers/unplug.c $(layer_sources)
tests_layers_unplug_la_LDFLAGS = $(layer_ldflags)
tests_layers_unplug_la_LIBADD = $(GOCL_LIBS)

c_tests += tests/test-load-balancer
tests_test_load_balancer_LDADD = libgocl-private.la
deviceless_tests += tests/test-load-balancer
c_tests += tests/test-environment
driver_independent_tests += tests/test-environment
c_tests += tests/test-device-pool
c_tests += tests/test-pool-platforms

if HAVE_REMOTE
c_tests += tests/test-address
tests_test_address_LDADD = libgocl-private.la
c_tests += tests/test-node-proxy
tests_test_node_proxy_LDADD = libgocl-private.la
deviceless_tests += tests/test-address tests/test-node-proxy

# These choose their own driver, so they are not among the tests that run on every one.
node_tests = tests/test-node-start tests/test-node-memory tests/test-node-loss \
	tests/test-node-launch tests/test-node-layout tests/test-node-times
tests_test_node_launch_LDADD = $(tensor_ldadd)
if HAVE_PIXBUF
node_tests += tests/test-blur-folder
tests_test_blur_folder_LDADD = $(test_ldadd) $(PIXBUF_LIBS)
node_tests += tests/test-command-nodes
endif
check_PROGRAMS += $(node_tests)
TESTS += $(node_tests)
endif
