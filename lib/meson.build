math_dep = cc.find_library('m')
png_dep = dependency('libpng')
expat_dep = dependency('expat')
sdl_dep = dependency('sdl2', include_type: 'system')
evdev_dep = dependency('libevdev', include_type: 'system')

# For the library's own files, and for tests that look inside it.
library_internals_dep = declare_dependency(
  include_directories: ['.', 'include'],
  dependencies: uapi_dep,
)

library_sources = files(
  'card/card.c',
  'card/console.c',
  'card/display.c',
  'card/evdev.c',
  'card/evdev_events.c',
  'collide/cells.c',
  'collide/grid.c',
  'collide/map_cells.c',
  'collide/mask.c',
  'collide/shape.c',
  'collide/space.c',
  'collide/touch.c',
  'core/arena.c',
  'core/array.c',
  'core/asset.c',
  'core/asset_path.c',
  'core/connect.c',
  'core/engine.c',
  'core/error.c',
  'core/file.c',
  'core/frame.c',
  'core/jobs.c',
  'core/ranges.c',
  'core/screenshot.c',
  'core/settings.c',
  'core/signals.c',
  'core/statistics.c',
  'core/vram.c',
  'document/attributes.c',
  'document/document.c',
  'document/json.c',
  'document/parser.c',
  'document/xml.c',
  'draw/affine.c',
  'draw/fill.c',
  'draw/geometry.c',
  'draw/group.c',
  'draw/hidden.c',
  'draw/layout.c',
  'draw/list.c',
  'draw/sort.c',
  'draw/sprite.c',
  'draw/sprite_passes.c',
  'draw/submit.c',
  'draw/transformed.c',
  'draw/turn.c',
  'draw/view.c',
  'input/input.c',
  'input/tape.c',
  'map/cells.c',
  'map/decode.c',
  'map/draw.c',
  'map/grid.c',
  'map/load.c',
  'map/map.c',
  'map/object_index.c',
  'map/properties.c',
  'map/read_images.c',
  'map/read_layers.c',
  'map/read_objects.c',
  'map/read_properties.c',
  'map/read_tileset.c',
  'map/tiles.c',
  'pixels/colour.c',
  'pixels/colour_table.c',
  'pixels/copies.c',
  'pixels/formats.c',
  'pixels/grid.c',
  'pixels/image.c',
  'pixels/ink.c',
  'pixels/palette.c',
  'pixels/picture.c',
  'pixels/png.c',
  'pixels/store.c',
  'pixels/texture.c',
  'schedule/budget.c',
  'schedule/channel_lists.c',
  'schedule/channels.c',
  'schedule/cost_model.c',
  'schedule/draw_channels.c',
  'schedule/feedback.c',
  'schedule/frame_budget.c',
  'schedule/scheduler.c',
  'schedule/turns.c',
  'sheet/animation.c',
  'sheet/aseprite.c',
  'sheet/sheet.c',
  'text/bmfont.c',
  'text/bmfont_binary.c',
  'text/bmfont_text.c',
  'text/builtin.c',
  'text/font.c',
  'text/text.c',
  'tiles/layer.c',
  'tiles/layer_draw.c',
  'tiles/tileset.c',
)
library_deps = [library_internals_dep, math_dep, png_dep, expat_dep, evdev_dep, libdrm_dep]
library_deps += [dependency('yajl'), dependency('stb', include_type: 'system'), dependency('zlib'), dependency('libzstd')]

spriteengine_lib = shared_library(
  'spriteengine',
  library_sources,
  dependencies: library_deps,
  c_args: ['-fno-semantic-interposition', '-fno-math-errno', '-fno-trapping-math']
  + cc.get_supported_arguments('-mprfchw'),
  link_args: '-Wl,-Bsymbolic-functions',
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)
spriteengine_dep = declare_dependency(
  include_directories: 'include',
  link_with: spriteengine_lib,
  dependencies: math_dep,
)
install_subdir('include', install_dir: get_option('includedir'), strip_directory: true)
meson.override_dependency('spriteengine', spriteengine_dep)

# A game remembers where the library is, unless that is the system's own folder.
import('pkgconfig').generate(
  spriteengine_lib,
  description: '2D games on the spriteengine card, or on its RTL in a desktop window',
  libraries: ['-lm'] + (in_system ? [] : ['-Wl,-rpath,${rpath}']),
  unescaped_variables: {'rpath': '${libdir}'},
  unescaped_uninstalled_variables: {'rpath': '${prefix}/lib'},
)

# The library looks for this in spriteengine/ beside itself.
run_command(link, '.', meson.current_build_dir() / 'spriteengine', check: true)
desktop_plugin = shared_module(
  'spriteengine-desktop',
  files(
    'core/array.c',
    'core/ranges.c',
    'desktop/desktop.c',
    'desktop/engines.c',
    'desktop/events.c',
    'desktop/model.c',
    'desktop/window.c',
  ),
  name_prefix: '',
  dependencies: [library_internals_dep, job_dep, sim_dep, sdl_dep, dependency('threads')],
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: plugin_dir,
  install_rpath: '$ORIGIN',
)
