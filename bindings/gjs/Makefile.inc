uninstalled_environment += GJS='$(GJS)' GJS_PATH='$(abs_top_srcdir)/bindings/gjs'
