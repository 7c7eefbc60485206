#!/bin/sh
# Runs bench-python.py with the Python that configure found.
exec "${PYTHON:-python3}" "${0%.sh}.py"
