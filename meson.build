# This builds the libraries and their typelibs, for projects that have Gocl as a subproject.
# Autotools builds the rest, and owns the version and the lists of files that are read here.

project(
  'gocl',
  'c',
  version: '.'.join(
    run_command('sed', '-n', 's/^m4_define(.gocl_[a-z]*., .\\([0-9]*\\).)$/\\1/p', files('configure.ac'), check: true).stdout().split(),
  ),
  license: 'LGPL-2.1-or-later',
  meson_version: '>= 1.0',
  default_options: ['warning_level=2'],
)

fs = import('fs')
gnome = import('gnome')
pkgconfig = import('pkgconfig')
cc = meson.get_compiler('c')

gio = dependency('gio-2.0', version: '>= 2.74')
opencl = dependency('OpenCL', version: '>= 1.2')
libm = cc.find_library('m', required: false)
epoxy = dependency('epoxy', version: '>= 1.5', required: get_option('gl'))
introspection = find_program('g-ir-scanner', required: get_option('introspection'))

# Each of these is a macro in config.h, and a conditional in the makefiles.
features = {
  'HAVE_EPOXY': epoxy.found(),
  'HAVE_REMOTE': get_option('remote'),
}

configure_ac = fs.read('configure.ac')
foreach check : configure_ac.split('AC_CHECK_FUNCS([')
  foreach function : check.startswith('m4_define') ? [] : check.split(']')[0].split()
    features += {'HAVE_' + function.to_upper(): cc.has_function(function)}
  endforeach
endforeach

config = configuration_data({'_GNU_SOURCE': 1})
config.set_quoted('PACKAGE_VERSION', meson.project_version())
conditionals = []
foreach name, enabled : features
  if enabled
    config.set(name, 1)
    conditionals += name
  endif
endforeach
configure_file(output: 'config.h', configuration: config)

# The variables of Makefile.am, by name.
lists = {}
foreach line : run_command('build-aux/read-lists.py', conditionals, check: true).stdout().split('\n')
  if line != ''
    lists += {line.split('\t')[0]: line.split('\t')[1].split()}
  endif
endforeach

# Reading a file makes Meson configure again when it changes.
foreach makefile : lists['makefiles']
  fs.read(makefile)
endforeach

# libtool turns current:revision:age into this suffix.
libtool = configure_ac.split('[GOCL_LT_VERSION], [')[1].split(']')[0].split(':')
library_version = '@0@.@1@.@2@'.format(libtool[0].to_int() - libtool[2].to_int(), libtool[2], libtool[1])

add_project_arguments(
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DCL_TARGET_OPENCL_VERSION=300',
  '-DCL_USE_DEPRECATED_OPENCL_1_2_APIS',
  language: 'c',
)

top = meson.current_source_dir()
top_build = meson.current_build_dir()
top_include = include_directories('.')
include_folder = get_option('includedir') / 'gocl-1.0'
install_headers(lists['public_headers'], install_dir: include_folder, preserve_path: true)

subdir('gocl')
