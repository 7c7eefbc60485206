#!/bin/sh
# Runs bench-picture-peers.py with the Python that configure found.
exec "${PYTHON:-python3}" "${0%.sh}.py"
