# A project that has Gocl as a subproject. tests/check-meson.sh adds the subproject and the program.
project('hello', 'c')

executable('hello', 'hello-sync.c', dependencies: dependency('gocl-1.0', version: '>= 1.1', fallback: 'gocl'))
