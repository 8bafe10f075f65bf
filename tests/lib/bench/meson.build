foreach name : ['scenes', 'calls']
  program = executable(
    'bench_library_' + name,
    [name + '.c', 'game.c'],
    dependencies: [spriteengine_dep, rig_dep, sim_dep],
    build_by_default: false,
  )
  benchmark(
    'library-' + name,
    program,
    env: {'SE_BACKEND': 'headless'},
    depends: desktop_plugin,
    timeout: 1200,
  )
  if name == 'scenes'
    benchmark(
      'library-guest',
      guest_test,
      args: ['--tcg', '--env', 'SE_BACKEND=card', '--', program, 'classic', 'heavy'],
      kwargs: guest_kwargs,
    )
  endif
endforeach
