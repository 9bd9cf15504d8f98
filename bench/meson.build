if meson.is_cross_build()
  subdir_done()
endif

flat_calls = declare_dependency(include_directories: '../codegen/runner', dependencies: opmill)

# What a programmer would get from the compiler alone, on this very CPU.
plain = static_library(
  'plain',
  plain_loops,
  'yardstick.c',
  c_args: cc.get_supported_arguments('-march=native', '-fwrapv', '-ffp-contract=fast'),
  override_options: ['optimization=3'],
  dependencies: flat_calls,
  build_by_default: false,
)

executable('bench', 'main.c', 'timing.c', link_with: plain, dependencies: [flat_calls, libm], build_by_default: false)
