project(
  'opmill',
  version: files('codegen/VERSION'),
  meson_version: '>=1.1',
  default_options: ['c_std=c11', 'optimization=2', 'debug=false', 'warning_level=2'],
)

if not add_languages('c', native: false, required: false)
  error('opmill needs a C compiler: install build-essential (Debian, Ubuntu) or gcc (Fedora), or run xcode-select --install (macOS)')
endif
cc = meson.get_compiler('c')
if cc.get_id() not in ['gcc', 'clang', 'clang-cl', 'emscripten']
  error('opmill needs GCC or Clang, for their vector extensions')
endif

# Users' own ops are compiled from the same declaration.
declared = import('keyval').load('codegen/flags.conf')
add_project_arguments(cc.get_supported_arguments(declared['common'].split()), language: 'c')
targets = {}
foreach target : declared.get('targets.' + host_machine.cpu_family(), declared['targets.other']).split()
  targets += {target: declared[target].split()}
endforeach

libm = cc.find_library('m', required: false)
openmp = dependency('openmp', required: get_option('threads'))
# Debian's package has no simde.pc.
if cc.has_header('simde/simde-common.h')
  simde = declare_dependency()
else
  simde = dependency('simde', required: false, allow_fallback: true, include_type: 'system')
  if not simde.found()
    error('opmill needs SIMDe\'s headers: install libsimde-dev (Debian, Ubuntu), simde-devel (Fedora) or simde (conda-forge, Homebrew)')
  endif
endif

python = import('python').find_installation(pure: false)
if run_command(python, '-c', 'import jinja2, mpmath, pydantic, ruamel.yaml', check: false).returncode() != 0
  error('the generator needs Python packages: run ./dev build, or pip install jinja2 mpmath numpy pydantic ruamel.yaml')
endif

# A wheel keeps the library and its headers inside the package, and cannot hold version symlinks.
if get_option('wheel')
  package_folder = python.get_install_dir() / 'opmill'
  header_folder = package_folder / 'include'
  library_install = {'install_dir': package_folder / 'lib'}
else
  header_folder = get_option('includedir')
  library_install = {'version': meson.project_version()}
endif

includes = include_directories('include', 'generated')

subdir('generated')
subdir('src')
subdir('python')
subdir('examples')
subdir('tests/c')
subdir('bench')
