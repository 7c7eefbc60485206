if HAVE_PYTHON
script_tests += tests/test-picture-formats.py tests/test-picture-operations.py
driver_scripts += tests/test-picture-operations.py
endif
