# `make run DEMO=name` runs any of these.
example_names = [
  'sprite',
  'animation',
  'input',
  'tiles',
  'text',
  'transforms',
  'blending',
  'palettes',
  'pixels',
  'lights',
  'level',
  'hills',
  'floor',
  'water',
  'particles',
  'swarm',
  'collisions',
  'flicker',
  'overload',
  'burrow',
]

example_sources = {'burrow': ['burrow/burrow.c', 'burrow/world.c']}

examples = {}
foreach name : example_names
  examples += {
    name: executable(
      name,
      example_sources.get(name, name + '.c'),
      c_args: '-DART="@0@/"'.format(meson.current_source_dir() / 'art'),
      dependencies: spriteengine_dep,
    ),
  }
endforeach

# This one does without the library.
raw_ioctls = executable('raw_ioctls', 'raw_ioctls.c', dependencies: [libdrm_dep, uapi_dep])
