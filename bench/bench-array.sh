#!/bin/sh
# Runs bench-array.py on the built bench-array, from the top of the build folder.
exec "${PYTHON:-python3}" "${0%.sh}.py" bench/bench-array "$@"
