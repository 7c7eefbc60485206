version = meson.project_version().split('.')
version_h = configure_file(
  input: 'gocl-version.h.in',
  output: 'gocl-version.h',
  configuration: {
    'GOCL_MAJOR_VERSION': version[0],
    'GOCL_MINOR_VERSION': version[1],
    'GOCL_MICRO_VERSION': version[2],
  },
  install_dir: include_folder / 'gocl',
)

headers = []
introspected = []
foreach header : lists['public_headers']
  headers += files('..' / header)
  introspected += header == 'gocl/gocl-opencl.h' ? [] : files('..' / header)
endforeach

sources = []
foreach source : lists['libgocl_private_la_SOURCES']
  sources += source.endswith('.c') ? files('..' / source) : []
endforeach

enums = gnome.mkenums(
  'gocl-enum-types',
  sources: headers,
  c_template: 'gocl-enum-types.c.in',
  h_template: 'gocl-enum-types.h.in',
  install_header: true,
  install_dir: include_folder / 'gocl',
)

# FOLDER/gocl-NAME.gresource.xml gives NAME_get_resource(), in FOLDER/gocl-NAME-resources.h. Meson
# builds files only beside a meson.build, so that header is written now: it depends on the name alone.
resources = []
foreach file : lists['nodist_libgocl_private_la_SOURCES']
  if file.endswith('-resources.c')
    stem = file.replace('-resources.c', '')
    xml = files('..' / stem + '.gresource.xml')
    c_name = fs.name(stem).replace('gocl-', '').underscorify()
    options = ['--internal', '--manual-register']
    resources += gnome.compile_resources(
      fs.stem(file), xml, source_dir: '..' / fs.parent(file), c_name: c_name, extra_args: options,
    )[0]
    run_command('mkdir', '-p', top_build / fs.parent(file), check: true)
    run_command(
      'glib-compile-resources', '--generate-header', options, '--c-name', c_name,
      '--sourcedir', top / fs.parent(file), '--target', top_build / stem + '-resources.h', xml,
      check: true,
    )
  endif
endforeach

dependencies = [gio, opencl, epoxy, libm]

# Everything, unexported parts too, for the helper programs.
libgocl_private = static_library(
  'gocl-private',
  sources,
  enums,
  resources,
  c_args: [
    '-DG_LOG_DOMAIN="Gocl"',
    '-DGOCL_KERNEL_FOLDER="@0@"'.format(get_option('prefix') / get_option('datadir') / 'gocl'),
  ],
  dependencies: dependencies,
  gnu_symbol_visibility: 'hidden',
  include_directories: top_include,
  pic: true,
)

# Its threads and its exit handler outlive dlclose(), hence nodelete.
libgocl = shared_library(
  'gocl-1.0',
  dependencies: dependencies,
  include_directories: top_include,
  link_args: ['-Wl,-z,nodelete', '-Wl,-Bsymbolic-functions', '-Wl,--version-script=' + top / 'gocl/libgocl.sym'],
  link_depends: 'libgocl.sym',
  link_whole: libgocl_private,
  version: lists['library_version'][0],
  install: true,
)

helpers = []
foreach helper : lists['helperexec_PROGRAMS']
  helpers += executable(
    fs.name(helper),
    '..' / helper + '.c',
    enums[1],
    dependencies: dependencies,
    include_directories: top_include,
    link_with: libgocl_private,
    install: true,
    install_dir: get_option('libdir') / 'gocl-1.0',
  )
endforeach

if clblast.found()
  helpers += shared_module(
    'gocl-clblast',
    'tensor/module/gocl-clblast.c',
    name_prefix: '',
    dependencies: [gio, opencl, clblast],
    gnu_symbol_visibility: 'hidden',
    include_directories: top_include,
    install: true,
    install_dir: get_option('libdir') / 'gocl-1.0',
  )
endif

# The library looks for them in a folder beside itself, so the uninstalled one needs them there too.
custom_target(
  input: helpers,
  output: 'gocl-1.0',
  command: ['install', '-D', '-t', '@OUTPUT@', '@INPUT@'],
  build_by_default: true,
)

# What a program that uses the library needs to have been built first.
generated = [enums[1]]

if introspection.found()
  gocl_gir = gnome.generate_gir(
    libgocl,
    sources: [introspected, version_h, enums[1], sources],
    namespace: 'Gocl',
    nsversion: '1.0',
    header: 'gocl/gocl.h',
    includes: 'Gio-2.0',
    export_packages: 'gocl-1.0',
    extra_args: ['--quiet', '--warn-all'],
    install: true,
  )
  generated += gocl_gir
endif

pkgconfig.generate(
  libgocl,
  name: 'Gocl',
  filebase: 'gocl-1.0',
  description: 'Asynchronous OpenCL for GLib applications',
  requires: [gio, opencl],
  subdirs: 'gocl-1.0',
)

gocl_dep = declare_dependency(
  link_with: libgocl,
  sources: generated,
  dependencies: [gio, opencl],
  include_directories: top_include,
)
meson.override_dependency('gocl-1.0', gocl_dep)
