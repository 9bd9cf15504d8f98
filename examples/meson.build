executable('founding_ops', 'founding_ops.c', dependencies: opmill, build_by_default: false)
