install_folders = [header_folder / 'opmill', false]
foreach unused : range(2 * shard_count)
  install_folders += false
endforeach

generated = custom_target(
  'kernels',
  output: ['ops.h', 'registry.c'] + shard_files['kernels'] + shard_files['tables'],
  depfile: 'kernels.d',
  command: [generate, 'library', generator_arguments],
  env: generator_environment,
  install: true,
  install_dir: install_folders,
  install_tag: 'devel',
)

ops_header = generated[0]
kernel_sources = []
table_sources = [generated[1]]
foreach shard : range(shard_count)
  kernel_sources += generated[2 + shard]
  table_sources += generated[2 + shard_count + shard]
endforeach
