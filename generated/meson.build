# The generator deals ops into a fixed number of files by name, so Meson knows its outputs without
# a list of specs. It rewrites only the files that change, and Ninja recompiles only those.
shard_count = 32
if get_option('ops').length() > 0 and get_option('ops').length() < 32
  shard_count = (get_option('ops').length() + 3) / 4
endif

generate = [python, '-m', 'codegen.build']
generator_environment = environment()
generator_environment.prepend('PYTHONPATH', meson.project_source_root())
generator_arguments = [
  meson.project_source_root() / 'specs',
  get_option('specs'),
  '--ops=' + ','.join(get_option('ops')),
  '--dtypes=' + ','.join(get_option('dtypes')),
  '--gradients=@0@'.format(get_option('gradients')),
  '--shards=@0@'.format(shard_count),
  '--first-output=@OUTPUT0@',
  '--depfile=@DEPFILE@',
]

shard_files = {}
foreach stem : ['kernels', 'tables', 'vectors', 'plain']
  names = []
  foreach shard : range(shard_count)
    names += '@0@_@1@.c'.format(stem, shard)
  endforeach
  shard_files += {stem: names}
endforeach

# In a folder named opmill, for <opmill/ops.h>.
subdir('opmill')

test_vectors = custom_target(
  'test vectors',
  output: ['vector_list.c'] + shard_files['vectors'],
  depfile: 'vectors.d',
  command: [generate, 'vectors', generator_arguments],
  env: generator_environment,
)

plain_loops = custom_target(
  'plain loops',
  output: ['plain_list.c'] + shard_files['plain'],
  depfile: 'plain.d',
  command: [generate, 'bench', generator_arguments],
  env: generator_environment,
)
