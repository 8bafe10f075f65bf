rig_dep = declare_dependency(
  link_with: static_library(
    'rig',
    ['random_run.c', 'random_scene.c', 'report.c', 'rig.c', 'scene.c', 'shrink.c'],
    dependencies: [reference_dep, sim_headers_dep, dependency('libpng'), cc.find_library('m')],
  ),
  dependencies: [reference_dep, sim_headers_dep],
)

foreach suffix, library : sim_libraries
  executable(
    'test_random' + suffix,
    'test_random.c',
    dependencies: rig_dep,
    link_with: library,
    build_by_default: false,
  )
endforeach
