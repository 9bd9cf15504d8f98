wanted = get_option('python').disable_auto_if(meson.is_cross_build())
if wanted.disabled()
  subdir_done()
endif

python_headers = python.dependency(required: false)
numpy_folder = run_command(python, '-c', 'import numpy; print(numpy.get_include())', check: false)
wanted = wanted.require(
  python_headers.found() and cc.has_header('Python.h', dependencies: python_headers),
  error_message: 'the package needs Python\'s headers: install python3-dev (Debian, Ubuntu) or python3-devel (Fedora)',
).require(numpy_folder.returncode() == 0, error_message: 'the package needs NumPy: pip install numpy')
if wanted.disabled()
  subdir_done()
endif

# As a flag, since Meson refuses a path into a virtual environment that lies inside the checkout.
numpy_headers = declare_dependency(compile_args: '-isystem' + numpy_folder.stdout().strip())

binding_sources = files(
  'src/arguments.c',
  'src/call.c',
  'src/dlpack.c',
  'src/dtypes.c',
  'src/flat_call.c',
  'src/grad.c',
  'src/module.c',
  'src/op.c',
  'src/operand.c',
  'src/request.c',
  'src/rng.c',
)

# In a folder named opmill, so that the build's python/ can go on PYTHONPATH.
subdir('opmill')

if get_option('wheel')
  python.install_sources('_opmill_command.py')
  install_subdir('../codegen', install_dir: package_folder)
  install_subdir('../specs', install_dir: package_folder)
  install_data('../generated/registry.json', install_dir: package_folder / 'generated')
  install_subdir('../src', install_dir: package_folder, exclude_files: 'meson.build')
  # So that users' ops need only a compiler.
  simde_copy = meson.current_build_dir() / 'simde'
  run_command(
    python,
    ['-m', 'codegen.pack.simde', simde_copy],
    env: {
      'PYTHONPATH': meson.project_source_root(),
      'CC': ' '.join(cc.cmd_array()),
    },
    check: true,
  )
  install_subdir(simde_copy, install_dir: header_folder)
else
  import('fs').copyfile('_opmill_command.py')
  # So that opmill.load works in the build folder as it does in a wheel.
  run_command(
    python,
    ['-c', 'import os, sys; os.path.lexists(sys.argv[2]) or os.symlink(*sys.argv[1:])'],
    meson.project_source_root() / 'codegen',
    meson.current_build_dir() / 'opmill' / 'codegen',
    check: true,
  )
endif
