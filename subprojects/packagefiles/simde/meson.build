# Replaces upstream's, which needs a C++ compiler; only the headers are used.
project('simde', 'c', version: '0.8.2')
meson.override_dependency('simde', declare_dependency(include_directories: include_directories('.')))
