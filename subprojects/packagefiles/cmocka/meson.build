# cmocka 1.1.5 builds with CMake; its one source file needs only these facts about the platform.
project('cmocka', 'c', version: '1.1.5', default_options: ['warning_level=0', 'werror=false'])

facts = ['-D_GNU_SOURCE', '-DHAVE_GCC_THREAD_LOCAL_STORAGE']
if host_machine.system() not in ['windows', 'emscripten']
  facts += ['-DHAVE_STRSIGNAL', '-DHAVE_SIGLONGJMP']
endif
foreach header : ['inttypes', 'signal', 'strings']
  facts += '-DHAVE_@0@_H'.format(header.to_upper())
endforeach

# Or else its header guesses at uintptr_t, which <stdint.h> has.
shared = ['-D_UINTPTR_T']
includes = include_directories('include', is_system: true)
cmocka = static_library('cmocka', 'src/cmocka.c', c_args: facts + shared, include_directories: includes, build_by_default: false)
meson.override_dependency('cmocka', declare_dependency(link_with: cmocka, compile_args: shared, include_directories: includes))
