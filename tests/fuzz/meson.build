fuzz_checks = files('arrays.c', 'contract.c', 'scenario.c')

# `./dev fuzz tensors` configures such a build.
if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  executable(
    'fuzz_tensors',
    'tensors.c',
    fuzz_checks,
    '../../codegen/runner/harness.c',
    include_directories: '../../codegen/runner',
    link_args: ['-fsanitize=fuzzer', '-Wl,--wrap=opmi_cpu_cache_bytes'],
    dependencies: [opmill, libm],
    build_by_default: false,
  )
endif
