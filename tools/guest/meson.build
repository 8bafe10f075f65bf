# Static and stripped: it is the guest's first process, and is the same from any checkout.
guest_init = executable(
  'init-guest',
  'init/command.c',
  'init/main.c',
  'init/port.c',
  link_args: ['-static', '-s', '-Wl,--build-id=none'],
  override_options: ['b_sanitize=none', 'b_coverage=false'],
)

guest_paths = configuration_data()
guest_paths.set_quoted('SETUP_PATH', meson.project_source_root() / 'scripts/setup')
guest_paths.set_quoted('INIT_PATH', guest_init.full_path())
guest_paths.set_quoted('MODEL_PATH', sim_library.full_path())
configure_file(output: 'paths.h', configuration: guest_paths)

guest_launcher = executable(
  'spriteengine-guest',
  'machine.c',
  'main.c',
  'request.c',
  'session.c',
  dependencies: [dependency('glib-2.0', version: '>=2.70'), dependency('jansson')],
  link_depends: [guest_init, sim_library],
)
