target_libraries = []
# No exception passes through generated code. Windows needs the tables even so.
small = host_machine.system() == 'windows' ? [] : cc.get_supported_arguments('-fno-asynchronous-unwind-tables', '-fno-unwind-tables')
foreach target, flags : targets
  # Beside a better target, simd128 is for CPUs from before 2013.
  fallback = target == 'simd128' and targets.keys().length() > 1 ? ['-Os'] : []
  target_libraries += static_library(
    target,
    kernel_sources,
    files('vector/add_up.c', 'vector/copy.c', 'vector/halves.c', 'vector/draw.c', 'vector/merge.c'),
    c_args: ['-DOPM_TARGET=' + target, flags, small, fallback],
    include_directories: includes,
    dependencies: simde,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endforeach

tables = static_library(
  'tables',
  table_sources,
  c_args: ['-DOPM_BUILDING', small],
  include_directories: includes,
  gnu_symbol_visibility: 'hidden',
  implicit_include_directories: false,
  pic: true,
)

link_flags = ['-Wl,-Bsymbolic-functions']
# The tables are mostly pointers. A wheel may have to load under an older glibc.
if not get_option('wheel') and cc.compiles('#include <features.h>\nint a[__GLIBC_PREREQ(2, 36) ? 1 : -1];', name: 'glibc 2.36')
  link_flags += '-Wl,-z,pack-relative-relocs'
endif

libopmill = library(
  'opmill',
  ops_header,
  files(
    'bind.c',
    'contiguous_call.c',
    'cpu.c',
    'draws.c',
    'dtype.c',
    'exec.c',
    'flat_call.c',
    'fold.c',
    'general_call.c',
    'gradient.c',
    'layout.c',
    'map.c',
    'map_plane.c',
    'narrow_fold.c',
    'overlap.c',
    'pack.c',
    'pairs.c',
    'parallel.c',
    'pipeline.c',
    'plan.c',
    'reduce.c',
    'registry.c',
    'retry.c',
    'rows_job.c',
    'shape.c',
    'status.c',
    'target.c',
    'tile.c',
    'walk.c',
  ),
  c_args: ['-DOPM_BUILDING', '-DOPM_VERSION="@0@"'.format(meson.project_version())],
  link_args: cc.get_supported_link_arguments(link_flags),
  link_whole: [tables, target_libraries],
  include_directories: includes,
  dependencies: [libm, openmp, cc.find_library('dl', required: false)],
  gnu_symbol_visibility: 'hidden',
  implicit_include_directories: false,
  install: true,
  kwargs: library_install,
)

opmill = declare_dependency(link_with: libopmill, sources: ops_header, include_directories: includes)
meson.override_dependency('opmill', opmill)

install_subdir('../include/opmill', install_dir: header_folder, install_tag: 'devel')

if not get_option('wheel')
  import('pkgconfig').generate(libopmill, description: 'SIMD kernels generated from op specs')
  cmake = import('cmake')
  cmake.write_basic_package_version_file(name: 'opmill', version: meson.project_version(), compatibility: 'SameMajorVersion')
  cmake.configure_package_config_file(
    name: 'opmill',
    input: 'opmillConfig.cmake.in',
    configuration: {
      'LIBDIR': get_option('libdir'),
      'INCLUDEDIR': get_option('includedir'),
      'STATIC_NEEDS': openmp.found() ? 'm;-fopenmp' : 'm',
    },
  )
endif
