python.extension_module(
  '_core',
  binding_sources,
  dependencies: [opmill, python_headers, numpy_headers, cc.find_library('dl', required: false)],
  install: get_option('wheel'),
  install_rpath: host_machine.system() == 'darwin' ? '@loader_path/lib' : '$ORIGIN/lib',
  subdir: 'opmill',
)

foreach name : [
  '__init__.py',
  '__main__.py',
  '_autograd.py',
  '_core.pyi',
  '_dask.py',
  '_describe.py',
  '_dtypes.py',
  '_foreign.py',
  '_operands.py',
  '_ops.py',
  '_packs.py',
  '_pairs.py',
  '_paths.py',
  '_random.py',
  '_registry.py',
  '_torch.py',
  'py.typed',
  'torch.py',
]
  if get_option('wheel')
    python.install_sources(name, subdir: 'opmill')
  else
    import('fs').copyfile(name)
  endif
endforeach

custom_target(
  'type stubs',
  output: '_ops.pyi',
  depfile: 'stubs.d',
  command: [generate, 'stubs', generator_arguments],
  env: generator_environment,
  build_by_default: true,
  install: get_option('wheel'),
  install_dir: python.get_install_dir() / 'opmill',
)

# So that get_include() works in the build folder as it does in a wheel.
custom_target(
  'package headers',
  input: ops_header,
  output: 'include',
  command: [
    python,
    '-c',
    'import os, shutil, sys; _, header, source, to = sys.argv; shutil.copytree(source, to, dirs_exist_ok=True); shutil.copy(header, to + "/opmill"); os.utime(to)',
    '@INPUT@',
    meson.project_source_root() / 'include',
    '@OUTPUT@',
  ],
  depend_files: files('../../include/opmill/core.h'),
  depends: libopmill,
  build_by_default: not get_option('wheel'),
)
