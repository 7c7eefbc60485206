# PyGObject finds overrides in any gi/overrides folder on Python's path.

python_override = bindings/python/gi/overrides/Gocl.py
python_modules = \
	bindings/python/gi/overrides/_gocl/__init__.py \
	bindings/python/gi/overrides/_gocl/array.py \
	bindings/python/gi/overrides/_gocl/buffer.py \
	bindings/python/gi/overrides/_gocl/context.py \
	bindings/python/gi/overrides/_gocl/converters.py \
	bindings/python/gi/overrides/_gocl/data.py \
	bindings/python/gi/overrides/_gocl/dtypes.py \
	bindings/python/gi/overrides/_gocl/event.py \
	bindings/python/gi/overrides/_gocl/futures.py \
	bindings/python/gi/overrides/_gocl/graph.py \
	bindings/python/gi/overrides/_gocl/image.py \
	bindings/python/gi/overrides/_gocl/interrupts.py \
	bindings/python/gi/overrides/_gocl/introspected.py \
	bindings/python/gi/overrides/_gocl/kernel.py \
	bindings/python/gi/overrides/_gocl/layouts.py \
	bindings/python/gi/overrides/_gocl/main_context.py \
	bindings/python/gi/overrides/_gocl/methods.py \
	bindings/python/gi/overrides/_gocl/native.py \
	bindings/python/gi/overrides/_gocl/operations.py \
	bindings/python/gi/overrides/_gocl/picture.py \
	bindings/python/gi/overrides/_gocl/picture_sources.py \
	bindings/python/gi/overrides/_gocl/pixels.py \
	bindings/python/gi/overrides/_gocl/pool.py \
	bindings/python/gi/overrides/_gocl/properties.py \
	bindings/python/gi/overrides/_gocl/sizes.py \
	bindings/python/gi/overrides/_gocl/tensor.py \
	bindings/python/gi/overrides/_gocl/tensor_data.py \
	bindings/python/gi/overrides/_gocl/tensor_errors.py \
	bindings/python/gi/overrides/_gocl/tensor_graph.py \
	bindings/python/gi/overrides/_gocl/tensor_index.py \
	bindings/python/gi/overrides/_gocl/tensor_operations.py \
	bindings/python/gi/overrides/_gocl/tensor_values.py \
	bindings/python/gi/overrides/_gocl/values.py \
	$(NULL)
python_package = \
	bindings/python/gocl/__init__.py \
	bindings/python/gocl/__init__.pyi \
	bindings/python/gocl/_picture.pyi \
	bindings/python/gocl/py.typed \
	$(NULL)
python_array_api = \
	bindings/python/gocl/array_api/__init__.py \
	bindings/python/gocl/array_api/_creation.py \
	bindings/python/gocl/array_api/_devices.py \
	bindings/python/gocl/array_api/_dtypes.py \
	bindings/python/gocl/array_api/_elementwise.py \
	bindings/python/gocl/array_api/_elementwise.pyi \
	bindings/python/gocl/array_api/_manipulation.py \
	bindings/python/gocl/array_api/_reductions.py \
	bindings/python/gocl/array_api/_searching.py \
	bindings/python/gocl/array_api/fft.py \
	bindings/python/gocl/array_api/random.py \
	$(NULL)

EXTRA_DIST += $(python_override) $(python_modules) $(python_package) $(python_array_api) mypy.ini

if HAVE_PYTHON
pygioverridesdir = $(pythondir)/gi/overrides
pygioverrides_DATA = $(python_override)
pygimodulesdir = $(pygioverridesdir)/_gocl
pygimodules_DATA = $(python_modules)
pygocldir = $(pythondir)/gocl
pygocl_DATA = $(python_package)
pyarrayapidir = $(pygocldir)/array_api
pyarrayapi_DATA = $(python_array_api)

uninstalled_environment += PYTHON='$(PYTHON)' PYTHONDONTWRITEBYTECODE=1 \
	PYTHONPATH='$(abs_top_srcdir)/bindings/python'$${PYTHONPATH:+:$$PYTHONPATH}
endif
