project(
  'opmill',
  version: files('codegen/VERSION'),
  meson_version: '>=1.1',
  default_options: ['c_std=gnu11', 'optimization=2', 'debug=false', 'warning_level=2', 'default_library=both'],
)

if not add_languages('c', native: false, required: false)
  error('opmill needs a C compiler: install build-essential (Debian, Ubuntu) or gcc (Fedora), or run xcode-select --install (macOS)')
endif
cc = meson.get_compiler('c')
if cc.get_id() not in ['gcc', 'clang', 'clang-cl', 'emscripten']
  error('opmill needs GCC or Clang, for their vector extensions')
endif

# Users' own ops are compiled from the same declaration.
declared = import('keyval').load(files('codegen/flags.conf'))
common_flags = cc.get_supported_arguments(declared['common'].split())
# MinGW's GCC spills wide registers to a stack that it has not aligned for them.
if host_machine.system() == 'windows'
  common_flags += cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move')
endif
add_project_arguments(common_flags, language: 'c')
strict = '#include "@0@/include/opmill/simd/strict.h"'.format(meson.current_source_dir())
if not cc.compiles(strict, args: ['-std=gnu11', get_option('c_args')], name: 'IEEE 754 arithmetic')
  error('opmill gives the same bits on every machine, which these compiler settings would break: take -ffast-math, -Ofast and their parts out of CFLAGS, and on i386 add -msse2 -mfpmath=sse')
endif
known_targets = declared.get('targets.' + host_machine.cpu_family(), declared['targets.other']).split()
foreach target : get_option('targets')
  if target not in known_targets
    error('no target is named \'@0@\' here; this architecture has @1@'.format(target, ', '.join(known_targets)))
  endif
endforeach
targets = {}
each_target = '-DOPM_EACH_TARGET(apply,name)='
foreach target : known_targets
  if target in get_option('targets') or get_option('targets').length() == 0
    # The common flags again, since a target's own come after the user's CFLAGS.
    targets += {target: common_flags + declared[target].split()}
    each_target += 'apply(name,@0@)'.format(target)
  endif
endforeach
if get_option('targets').length() > 0
  add_project_arguments(each_target, language: 'c')
endif

libm = cc.find_library('m', required: false)
openmp = dependency('openmp', required: get_option('threads'))
# Debian's package has no simde.pc.
if get_option('simde') != ''
  simde = declare_dependency(compile_args: '-isystem' + get_option('simde'))
elif cc.has_header('simde/simde-common.h')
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
if not meson.is_subproject()
  subdir('programs')
  subdir('python')
  subdir('examples')
  subdir('tests/fuzz')
  subdir('tests/c')
  subdir('bench')
endif
