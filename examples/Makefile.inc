include examples/core.inc
include examples/gjs.inc
include examples/python.inc
