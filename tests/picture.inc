c_tests += tests/test-picture
tests_test_picture_LDADD = $(test_ldadd)

c_tests += tests/test-picture-parsers
driver_independent_tests += tests/test-picture-parsers

c_tests += tests/test-picture-variants
tests_test_picture_variants_LDADD = $(array_ldadd)

if HAVE_PYTHON
script_tests += tests/test-picture-formats.py tests/test-picture-manual.py tests/test-picture-operations.py
driver_scripts += tests/test-picture-operations.py
endif
