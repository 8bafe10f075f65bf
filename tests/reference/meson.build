reference_dep = declare_dependency(
  link_with: static_library('reference', ['colour.c', 'reference.c'], dependencies: registers_dep),
  include_directories: '.',
  dependencies: registers_dep,
)
