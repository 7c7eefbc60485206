# This builds the libraries and their typelibs, for projects that have Gocl as a subproject.
# Autotools builds the rest, and owns the version and the lists of files that are read here.

project(
  'gocl',
  'c',
  version: run_command('build-aux/read-lists.py', '--version', check: true).stdout().strip(),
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
clblast = dependency('clblast', required: get_option('clblast'))
gdk_pixbuf = dependency('gdk-pixbuf-2.0', required: get_option('pixbuf'))
gst = dependency('gstreamer-video-1.0', version: '>= 1.22', required: get_option('gst'))
gtk = dependency('gtk4', version: '>= 4.6', required: get_option('gtk'))
introspection = find_program('g-ir-scanner', required: get_option('introspection'))

# Each of these is a conditional in the makefiles, and a macro in config.h.
features = {
  'HAVE_EPOXY': epoxy.found(),
  'HAVE_GST': gst.found(),
  'HAVE_GTK': gtk.found(),
  'HAVE_PIXBUF': gdk_pixbuf.found(),
  'HAVE_REMOTE': get_option('remote'),
}

config = configuration_data({'_GNU_SOURCE': 1})
config.set_quoted('PACKAGE_VERSION', meson.project_version())
conditionals = []
foreach name, enabled : features
  config.set(name, enabled ? 1 : false)
  conditionals += enabled ? [name] : []
endforeach

# The variables of Makefile.am, by name. Reading its files makes Meson configure again when one changes.
lists = {}
foreach line : run_command('build-aux/read-lists.py', conditionals, check: true).stdout().strip().split('\n')
  lists += {line.split('\t')[0]: line.split('\t')[1].split()}
endforeach
foreach file : lists['files_read']
  fs.read(file)
endforeach

foreach function : lists['checked_functions']
  config.set('HAVE_' + function.to_upper(), cc.has_function(function) ? 1 : false)
endforeach
configure_file(output: 'config.h', configuration: config)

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
install_headers(lists['public_headers'], subdir: 'gocl-1.0', preserve_path: true)

subdir('gocl')

# The libraries on top of libgocl, by their folder.
companions = {
  'gst': {'namespace': 'GoclGst', 'needs': gst, 'includes': 'Gst-1.0'},
  'gtk': {'namespace': 'GoclGtk', 'needs': gtk, 'includes': 'Gdk-4.0'},
  'pixbuf': {'namespace': 'GoclPixbuf', 'needs': gdk_pixbuf, 'includes': 'GdkPixbuf-2.0'},
}
foreach folder, companion : companions
  if not companion['needs'].found()
    continue
  endif
  name = 'gocl-' + folder
  header = folder / name + '.h'
  symbols = folder / 'lib' + name + '.sym'
  parts = lists['libgocl_' + folder + '_1_0_la_SOURCES']
  built = shared_library(
    name + '-1.0',
    parts,
    c_args: '-DG_LOG_DOMAIN="@0@"'.format(companion['namespace']),
    dependencies: [gocl_dep, companion['needs']],
    gnu_symbol_visibility: 'hidden',
    link_args: ['-Wl,-z,nodelete', '-Wl,--version-script=' + top / symbols],
    link_depends: symbols,
    version: lists['library_version'][0],
    install: true,
  )
  install_headers(header, subdir: 'gocl-1.0')
  pkgconfig.generate(built, filebase: name + '-1.0', requires: [libgocl, companion['needs']])

  if folder == 'gst'
    shared_module(
      'gstgocl',
      lists['gst_libgstgocl_la_SOURCES'],
      dependencies: [gocl_dep, gst],
      link_with: built,
      install: true,
      install_dir: get_option('libdir') / 'gstreamer-1.0',
    )
  endif

  typelib = []
  if introspection.found()
    introspected = [header]
    foreach part : parts
      introspected += part.endswith('.c') ? part : []
    endforeach
    typelib = gnome.generate_gir(
      built,
      sources: introspected,
      namespace: companion['namespace'],
      nsversion: '1.0',
      identifier_prefix: companion['namespace'],
      symbol_prefix: 'gocl_' + folder,
      header: name + '.h',
      includes: [gocl_gir[0], companion['includes']],
      export_packages: name + '-1.0',
      extra_args: ['--quiet', '--warn-all'],
      install: true,
    )
  endif
  meson.override_dependency(
    name + '-1.0',
    declare_dependency(
      link_with: built,
      sources: typelib,
      dependencies: [gocl_dep, companion['needs']],
      include_directories: folder,
    ),
  )
endforeach
