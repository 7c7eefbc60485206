include bindings/gjs/Makefile.inc
include bindings/python/Makefile.inc
include bindings/vala/Makefile.inc
