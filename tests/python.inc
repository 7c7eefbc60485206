if HAVE_PYTHON
script_tests += tests/test-python-asyncio.py tests/test-python-data.py tests/test-python-kernel.py
endif
