if HAVE_PYTHON
script_tests += tests/test-python-array.py tests/test-python-image.py
script_tests += tests/test-python-asyncio.py tests/test-python-data.py tests/test-python-kernel.py
script_tests += tests/test-python-interactive.py tests/test-python-interrupts.py
script_tests += tests/test-python-misuse.py tests/test-python-types.py
script_tests += tests/test-python-tensor.py tests/test-python-tensor-random.py
driver_scripts += tests/test-python-tensor-random.py
endif
