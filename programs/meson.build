digest = executable('opmill-digest', 'digest.c', include_directories: '../codegen/runner', dependencies: opmill, install: not get_option('wheel'), build_by_default: not get_option('wheel'))
test('digest', digest, timeout: 1800)
