if HAVE_PIXBUF
script_tests += tests/test-command.sh
c_tests += tests/test-command-arguments
tests_test_command_arguments_LDADD = tools/libcommand.la $(test_ldadd)
endif
