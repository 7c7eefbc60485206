EXTRA_DIST += examples/blur.js examples/editor.js examples/hello.js examples/live.cl examples/live.js \
	examples/spectrogram.js examples/video.cl examples/video.js
