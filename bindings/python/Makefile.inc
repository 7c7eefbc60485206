# PyGObject finds overrides in any gi/overrides folder on Python's path.

python_override = bindings/python/gi/overrides/Gocl.py
python_modules = \
	bindings/python/gi/overrides/_gocl/__init__.py \
	bindings/python/gi/overrides/_gocl/data.py \
	bindings/python/gi/overrides/_gocl/futures.py \
	bindings/python/gi/overrides/_gocl/methods.py \
	bindings/python/gi/overrides/_gocl/native.py \
	bindings/python/gi/overrides/_gocl/pixels.py \
	bindings/python/gi/overrides/_gocl/sizes.py \
	bindings/python/gi/overrides/_gocl/values.py \
	$(NULL)

EXTRA_DIST += $(python_override) $(python_modules) mypy.ini

if HAVE_PYTHON
pygioverridesdir = $(pythondir)/gi/overrides
pygioverrides_DATA = $(python_override)
pygimodulesdir = $(pygioverridesdir)/_gocl
pygimodules_DATA = $(python_modules)

uninstalled_environment += PYTHON='$(PYTHON)' PYTHONDONTWRITEBYTECODE=1 \
	PYTHONPATH='$(abs_top_srcdir)/bindings/python'$${PYTHONPATH:+:$$PYTHONPATH}
endif
