# Kbuild builds the kernel module. These are the parts that userspace shares with it.
libdrm_dep = dependency('libdrm')

uapi_dep = declare_dependency(
  include_directories: 'uapi',
  dependencies: libdrm_dep.partial_dependency(compile_args: true, includes: true),
)
install_headers('uapi/spriteengine_drm.h')

job_sources = files(
  'job/spriteengine_encode.c',
  'job/spriteengine_layout.c',
  'job/spriteengine_outcome.c',
)
job_dep = declare_dependency(
  include_directories: 'job',
  dependencies: [uapi_dep, registers_dep],
  link_with: static_library(
    'spriteengine_job',
    job_sources,
    dependencies: [uapi_dep, registers_dep],
    gnu_symbol_visibility: 'hidden',
  ),
)

driver_module = custom_target(
  'driver_module',
  output: 'spriteengine.ko',
  command: [files('../scripts/build-module'), '@OUTPUT@'],
  build_always_stale: true,
  build_by_default: false,
)
