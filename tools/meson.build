spriteengine_command = executable(
  'spriteengine',
  'command/check.c',
  'command/main.c',
  'command/png_writer.c',
  'command/render.c',
  'command/view.c',
  c_args: [
    '-DGUEST_LAUNCHER="@0@"'.format(guest_launcher.full_path()),
    '-DVERSION="@0@"'.format(meson.project_version()),
  ],
  dependencies: [spriteengine_dep, png_dep],
  link_depends: desktop_plugin,
  install: true,
  install_rpath: get_option('prefix') / get_option('libdir'),
)
