cmocka = dependency('cmocka', required: get_option('tests'), allow_fallback: get_option('tests').enabled())
if not cmocka.found()
  subdir_done()
endif

runner = '../../codegen/runner'
support = declare_dependency(
  link_with: static_library(
    'support',
    'support.c',
    runner / 'harness.c',
    include_directories: runner,
    dependencies: [opmill, cmocka],
    build_by_default: false,
  ),
  include_directories: include_directories('.', runner),
  dependencies: [opmill, cmocka, libm],
)

test(
  'vectors',
  executable(
    'test_vectors',
    test_vectors,
    'vectors.c',
    files(runner / 'elementwise.c', runner / 'gradients.c', runner / 'rows.c', runner / 'suite.c', runner / 'trial.c'),
    dependencies: support,
    build_by_default: false,
  ),
  timeout: 900,
)

# Each topic of the API, with the ops that it calls.
founding_ops = ['equals', 'oldlt', 'boolean_or', 'equals_with_eps', 'probablistic_merge']
api_topics = {
  'errors': founding_ops,
  'layouts': founding_ops,
  'random': founding_ops,
  'registry': founding_ops,
  'packs': ['equals'],
  'gradients': ['add', 'subtract', 'multiply', 'nextafter', 'sum', 'prod', 'norm2', 'squared_norm', 'equals_with_eps', 'layer_norm', 'dropout'],
  'extremes': ['subtract', 'any', 'softmax', 'probablistic_merge'],
}
api_extras = {}
# These need fork and threads.
if host_machine.system() not in ['windows', 'emscripten']
  api_topics += {'process': founding_ops, 'threads': ['subtract', 'sum', 'softmax', 'euclidean', 'gamma']}
  api_extras += {'process': dependency('threads'), 'threads': dependency('threads')}
endif
# An emulator would take minutes over it.
if not meson.is_cross_build()
  api_topics += {'any_call': founding_ops}
  api_extras += {'any_call': declare_dependency(sources: fuzz_checks, include_directories: '../fuzz')}
endif
# The linker can stand in for the allocator only in a static library.
wraps = ['-Wl,--wrap=malloc', '-Wl,--wrap=calloc', '-Wl,--wrap=free']
can_wrap = host_machine.system() == 'linux' and get_option('default_library') != 'shared' and cc.has_multi_link_arguments(wraps)
if can_wrap
  api_topics += {'out_of_memory': ['subtract', 'sum', 'softmax', 'euclidean', 'choice']}
  api_extras += {
    'out_of_memory': declare_dependency(
      link_args: wraps,
      link_with: get_option('default_library') == 'both' ? libopmill.get_static_lib() : libopmill,
    ),
  }
endif

foreach topic, ops : api_topics
  is_built = true
  foreach op : ops
    is_built = is_built and (get_option('ops').length() == 0 or op in get_option('ops'))
  endforeach
  if is_built
    test(
      topic,
      executable(
        'test_' + topic,
        'api' / topic + '.c',
        dependencies: [api_extras.get(topic, []), support],
        build_by_default: false,
      ),
      timeout: 300,
    )
  endif
endforeach

# The vector layer is the same whichever ops are built, so a build for trying a few skips it.
foreach op : founding_ops
  if get_option('ops').length() > 0 and op not in get_option('ops')
    subdir_done()
  endif
endforeach

foreach target, flags : targets
  checks = static_library(
    'simd_checks_' + target,
    files(
      'simd/check.c',
      'simd/convert.c',
      'simd/float.c',
      'simd/integer.c',
      'simd/lane_order.c',
      'simd/mask.c',
      'simd/memory.c',
      'simd/philox.c',
    ),
    c_args: ['-DOPM_TARGET=' + target, flags],
    include_directories: [includes, include_directories('../../src', runner)],
    dependencies: [simde, cmocka],
    build_by_default: false,
  )
  test(
    'vector layer on ' + target,
    executable(
      'test_simd_' + target,
      'simd_main.c',
      c_args: '-DOPM_TARGET=' + target,
      link_with: checks,
      dependencies: [opmill, cmocka, libm],
      build_by_default: false,
    ),
    timeout: 300,
  )
endforeach
