project(
  'spriteengine',
  'c',
  'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: [
    'c_std=gnu11',
    'cpp_std=c++17',
    'buildtype=debugoptimized',
    'warning_level=2',
    'libdir=lib',
  ],
)

# Debian's updates deprecate calls, such as expat's, whose successors Debian 12 lacks.
add_project_arguments('-D_GNU_SOURCE', '-Wno-deprecated-declarations', language: 'c')
cc = meson.get_compiler('c')

# Installed programs find these folders from their own place, so an installation can be moved.
plugin_dir = get_option('libdir') / 'spriteengine'
helper_dir = 'libexec/spriteengine'
data_dir = 'share/spriteengine'
in_system = get_option('prefix') == '/usr'

# Links give the build folder the same relative paths.
link = [find_program('ln'), '-sfn']

subdir('hw')
subdir('driver')
subdir('lib')
if meson.is_subproject()
  subdir_done()
endif

subdir('tools/guest')
subdir('tools')
subdir('examples')
install_data('README.md', install_dir: 'share/doc/spriteengine')
install_subdir('docs', install_dir: 'share/doc/spriteengine')
meson.add_install_script('scripts/finish-manual')

installed_targets = [desktop_plugin, guest_launcher, spriteengine_command, man_page]
foreach _, example : examples
  installed_targets += example
endforeach
alias_target('product', installed_targets)

if get_option('tests')
  subdir('tests')
endif
