script_tests += tests/test-vala.sh
EXTRA_DIST += tests/support/calls.vala tests/support/graphs.vala tests/support/images.vala
