include examples/core.inc
include examples/python.inc
