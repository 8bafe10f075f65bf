verilator = find_program('verilator')
verilate = find_program('verilate.sh')
verilator_include = (
  run_command(verilator, '--getenv', 'VERILATOR_ROOT', check: true).stdout().strip() / 'include'
)

# Everything that tunes the speed of the model.
verilator_flags = ['-O3', '--x-assign', 'fast', '--x-initial', 'unique', '--no-timing']
verilator_flags += '-fno-reloop'  # the compiler vectorises a wide copy only if it is written out
clocked_code_flags = ['-O3', '-fno-stack-protector', '-fcf-protection=none']
cpp = meson.get_compiler('cpp')
# The RTL's conditions are easy to predict, so branches beat conditional moves. A value is cheaper
# to load again than to carry through so long a function.
model_flags = cpp.get_supported_arguments('-fno-if-conversion', '-fno-tree-pre')
# Newer instruction sets are no faster here, and the guest's emulated CPU lacks them.
if get_option('native') and cc.get_define('__AVX2__', args: '-march=native') != ''
  clocked_code_flags += '-march=x86-64-v3'
endif

# Verilator's output and runtime are not ours to keep free of warnings.
foreign_code = {
  'override_options': ['warning_level=0', 'werror=false', 'debug=false'],
  'gnu_symbol_visibility': 'inlineshidden',
  'build_by_default': false,
}
verilator_headers_dep = declare_dependency(
  compile_args: ['-isystem', verilator_include, '-isystem', verilator_include / 'vltstd'],
  dependencies: dependency('threads'),
)

# A flavour is what Verilator adds to a model: its flags, the runtime it needs, and C++ flags.
flavours = {
  'plain': [[], [], ['-DVM_TRACE=0', '-DVM_COVERAGE=0']],
  'trace': [
    ['--trace-fst', '--trace-structs', '-DTRACE'],
    ['verilated_fst_c.cpp'],
    ['-DVM_TRACE=1', '-DVM_COVERAGE=0', '-O1'],
  ],
  'coverage': [
    ['--coverage-line'],
    ['verilated_cov.cpp'],
    ['-DVM_TRACE=0', '-DVM_COVERAGE=1', '-O1'],
  ],
}
verilator_runtimes = {}
foreach flavour, recipe : flavours
  sources = []
  foreach file : ['verilated.cpp', 'verilated_threads.cpp'] + recipe[1]
    sources += verilator_include / file
  endforeach
  verilator_runtimes += {
    flavour: static_library(
      'verilated_' + flavour,
      sources,
      cpp_args: ['-O1', '-w'],
      dependencies: [verilator_headers_dep, flavour == 'trace' ? dependency('zlib') : []],
      kwargs: foreign_code,
    ),
  }
endforeach

harness_rtl = files('harness.sv')
engine_block = [engine_rtl, harness_rtl]
scan_out_block = [common_rtl, scan_out_rtl, harness_rtl]
small_sizes = ['-GLanes=4', '-GBandPixels=2048', '-GCacheBytes=1024']
small_engine = small_sizes + ['-GGateClocks=0', '--assert', '-DCHECK_FIFOS']

# name: [C symbol, RTL, Verilator's flags, flavour]
models = {
  'engine': ['engine_model', engine_block, [], 'plain'],
  'engine_small': ['engine_model', engine_block, small_engine, 'plain'],
  'engine_small_gated': ['engine_model', engine_block, small_sizes, 'plain'],
  'engine_trace': ['engine_model', engine_block, [], 'trace'],
  'engine_small_trace': ['engine_model', engine_block, small_engine, 'trace'],
  'engine_coverage': ['engine_model', engine_block, [], 'coverage'],
  'engine_small_coverage': ['engine_model', engine_block, small_engine, 'coverage'],
  'scan_out': ['scan_out_model', scan_out_block, ['-DSCAN_OUT'], 'plain'],
  'scan_out_coverage': ['scan_out_model', scan_out_block, ['-DSCAN_OUT'], 'coverage'],
}
# name: the arguments of static_library() for its clocked code
model_builds = {}
foreach name, recipe : models
  class = 'V' + name
  flavour = flavours[recipe[3]]
  generated = custom_target(
    class,
    input: recipe[1],
    output: [class + '.h', class + '_fast.cpp', class + '_slow.cpp'],
    command: [verilate, '@OUTDIR@', class, verilator, verilator_flags, flavour[0], recipe[2]]
    + ['--top-module', 'harness', '@INPUT@'],
  )
  start_up = static_library(
    name + '_start_up',
    generated[2],
    cpp_args: [flavour[2], '-O0', '-w'],
    dependencies: verilator_headers_dep,
    kwargs: foreign_code,
  )
  model_builds += {
    name: foreign_code + {
      'sources': ['model.cpp', generated[0]],
      'objects': start_up.extract_all_objects(recursive: false),
      'dependencies': declare_dependency(
        compile_args: [clocked_code_flags, model_flags, flavour[2], '-DMODEL_TYPE=' + recipe[0]]
        + [f'-DVERILATED_HEADER="@class@.h"', f'-DVERILATED_CODE="@class@_fast.cpp"'],
        dependencies: verilator_headers_dep,
      ),
    },
  }
endforeach

sim_headers_dep = declare_dependency(include_directories: '.', dependencies: registers_dep)
sim_host = static_library(
  'sim_host',
  ['block.c', 'bus_rules.c', 'dram.c', 'memory.c', 'sim.c'],
  c_args: [clocked_code_flags, '-fno-semantic-interposition'],
  dependencies: [registers_dep, dependency('threads')],
)

# A clock runs once through more code than a CPU keeps decoded, so its layout matters. GCC lays out
# the product's models by a profile of train.c.
trained_models = []
if cpp.get_id() == 'gcc' and meson.can_run_host_binaries() and not get_option('b_coverage')
  trained_models = ['engine', 'scan_out']
  counting_models = []
  profile_names = []
  foreach name : trained_models
    counting_models += static_library(
      name + '_counting',
      cpp_args: ['-fprofile-generate', '-dumpbase', meson.current_build_dir() / name],
      kwargs: model_builds[name],
    )
    profile_names += name + '.gcda'
  endforeach
  train = executable(
    'train',
    'train.c',
    c_args: '-Wno-missing-field-initializers',
    link_with: [sim_host, counting_models, verilator_runtimes['plain']],
    link_args: '-fprofile-generate',
    dependencies: sim_headers_dep,
    build_by_default: false,
  )
  profiles = custom_target('profiles', output: profile_names, command: [train, '@OUTPUT@'])
endif

use_profile = ['-fprofile-use', '-fprofile-partial-training', '-Werror=missing-profile']
model_libraries = {}
foreach name, build : model_builds
  trained = name in trained_models
  model_libraries += {
    name: static_library(
      name,
      trained ? profiles : [],
      cpp_args: trained ? use_profile + ['-dumpbase', meson.current_build_dir() / name] : [],
      kwargs: build,
    ),
  }
endforeach

# The product's library, and others with the same interface for tests. suffix: [engine, display]
sim_variants = {
  '': ['engine', 'scan_out'],
  '-small': ['engine_small', 'scan_out'],
  '-small-gated': ['engine_small_gated', 'scan_out'],
  '-trace': ['engine_trace', 'scan_out'],
  '-small-trace': ['engine_small_trace', 'scan_out'],
  '-coverage': ['engine_coverage', 'scan_out_coverage'],
  '-small-coverage': ['engine_small_coverage', 'scan_out_coverage'],
}
sim_libraries = {}
foreach suffix, blocks : sim_variants
  sim_libraries += {
    suffix: shared_library(
      'spriteengine-sim' + suffix,
      link_whole: sim_host,
      link_with: [
        model_libraries[blocks[0]],
        model_libraries[blocks[1]],
        verilator_runtimes[models[blocks[0]][3]],
      ],
      link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
      link_depends: 'exports.map',
      build_by_default: suffix == '',
      install: suffix == '',
      install_dir: plugin_dir,
    ),
  }
endforeach

sim_library = sim_libraries['']
sim_dep = declare_dependency(link_with: sim_library, dependencies: sim_headers_dep)
