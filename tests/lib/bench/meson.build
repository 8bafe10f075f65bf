headless = {'env': {'SE_BACKEND': 'headless'}, 'depends': desktop_plugin, 'timeout': 1200}

bench_scenes = executable(
  'bench_scenes',
  files('game.c', 'guest_load.c', 'painter.c', 'peer_pixman.c', 'peer_sdl2.c', 'scenes.c'),
  include_directories: '../../driver',
  dependencies: [spriteengine_dep, rig_dep, sim_dep, fixture_dep, sdl_dep, dependency('pixman-1')],
  build_by_default: false,
)
benchmark('scenes', bench_scenes, kwargs: headless)
benchmark(
  'scenes-guest',
  guest_test,
  args: ['--tcg', '--env', 'SE_BACKEND=card', '--', bench_scenes],
  kwargs: guest_kwargs,
)
test(
  'bench-pictures',
  bench_scenes,
  args: ['--check', 'classic', 'bullets', 'lit'],
  suite: 'lib',
  kwargs: headless,
)

benchmark(
  'wide',
  executable(
    'bench_wide',
    files('wide.c', 'wide_art.c', 'wide_assets.c', 'wide_layers.c', 'wide_sprites.c'),
    include_directories: '../../hw',
    dependencies: spriteengine_dep,
    build_by_default: false,
  ),
  args: ['*', meson.project_source_root() / '../shared/maps'],
  kwargs: headless,
)
