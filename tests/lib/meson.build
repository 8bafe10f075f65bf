# cmocka passes each test a state that these do not use.
library_test_kwargs = {
  'c_args': '-Wno-unused-parameter',
  'dependencies': [cmocka_dep, spriteengine_dep, library_internals_dep, png_dep],
}
library_fixture = static_library('library_fixture', 'fixture.c', kwargs: library_test_kwargs)

library_groups = [
  'animation',
  'engine',
  'images',
  'input',
  'layers',
  'lifetime',
  'limits',
  'palettes',
  'png',
  'sprites',
  'text',
  'transforms',
  'views',
]
library_test_sources = ['main.c']
foreach group : library_groups
  library_test_sources += group + '_test.c'
endforeach
library_test = executable(
  'library_test',
  library_test_sources,
  link_with: library_fixture,
  kwargs: library_test_kwargs,
)

on_desktop = {
  'env': {'CMOCKA_MESSAGE_OUTPUT': 'TAP', 'SE_BACKEND': 'headless'},
  'depends': desktop_plugin,
  'protocol': 'tap',
  'timeout': 600,
}
foreach group : library_groups
  test('library-' + group, library_test, args: group, suite: 'lib', kwargs: on_desktop)
endforeach
test('library-watchdog', library_test, args: 'watchdog', suite: 'long', kwargs: on_desktop)
