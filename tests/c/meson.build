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

# The rest are about the runtime and the vector layer, whichever ops are built.
founding_ops = ['equals', 'oldlt', 'boolean_or', 'equals_with_eps', 'probablistic_merge']
foreach op : founding_ops
  if get_option('ops').length() > 0 and op not in get_option('ops')
    subdir_done()
  endif
endforeach

api_topics = ['errors', 'layouts', 'random', 'registry']
# It needs fork and threads.
if host_machine.system() not in ['windows', 'emscripten']
  api_topics += 'process'
endif
if get_option('ops').length() == 0
  api_topics += 'gradients'
endif
foreach topic : api_topics
  test(
    topic,
    executable(
      'test_' + topic,
      'api' / topic + '.c',
      dependencies: [support, topic == 'process' ? dependency('threads') : []],
      build_by_default: false,
    ),
    timeout: 300,
  )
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
