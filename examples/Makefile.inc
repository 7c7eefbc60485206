include examples/core.inc
