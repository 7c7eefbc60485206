#!/bin/sh
# Shows CUDA beside the figures of bench-graph.
exec "${PYTHON:-python3}" "${0%.sh}.py"
