if HAVE_INTROSPECTION
script_tests += \
	tests/test-gjs-arguments.js \
	tests/test-gjs-arrays.js \
	tests/test-gjs-calls.js \
	tests/test-gjs-data.js \
	tests/test-gjs-endurance.js \
	tests/test-gjs-examples.js \
	tests/test-gjs-graphs.js \
	tests/test-gjs-images.js \
	tests/test-gjs-interactive.js \
	tests/test-gjs-kernels.js \
	tests/test-gjs-live.sh \
	tests/test-gjs-pool.js \
	tests/test-gjs-structs.js \
	tests/test-gjs-tensors.js \
	tests/test-gjs-types.sh \
	tests/test-gjs-views.js
endif
