include examples/core.inc
include examples/gjs.inc
include examples/memory.inc
include examples/nodes.inc
include examples/python.inc
include examples/vala.inc
