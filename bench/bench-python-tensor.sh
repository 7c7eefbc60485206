#!/bin/sh
# Runs bench-python-tensor.py with the Python that configure found.
exec "${PYTHON:-python3}" "${0%.sh}.py"
