project('rouse', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c17', 'buildtype=release', 'warning_level=3', 'b_lto=true'])

cc = meson.get_compiler('c')

# Without contraction, a run gives the same bits on every processor.
# Fat objects let a program link the installed library without link-time optimisation.
add_project_arguments(
  cc.get_supported_arguments('-ffp-contract=off', '-fno-math-errno', '-fno-semantic-interposition',
    '-ffat-lto-objects', '-Wshadow', '-Wstrict-prototypes', '-Wvla'),
  '-D_XOPEN_SOURCE=700',
  language: 'c')

# The models are written as many small functions. Inlining more of them saves a tenth of a conveyor run.
if cc.get_id() == 'gcc'
  inlining = ['--param=inline-unit-growth=200', '--param=max-inline-insns-auto=120']
  add_project_arguments(inlining, language: 'c')
  add_project_link_arguments(inlining, language: 'c')
endif

root = include_directories('.')
libm = cc.find_library('m', required: false)
jansson = dependency('jansson')
yaml = dependency('yaml-0.1')
expat = dependency('expat', version: '>= 2.4.0')
zlib = dependency('zlib')
libuv = dependency('libuv', version: '>= 1.44.0')
nng = cc.find_library('nng', has_headers: 'nng/nng.h')

embed = executable('embed', 'tools/embed.c', native: true)

# From the lowest floor up. Each folder defines NAME_dep for the floors above it.
subdir('ports')
subdir('devs')
subdir('library/motion')
subdir('library/queueing')
subdir('model')
subdir('library/conveyor')
subdir('library/traffic')
subdir('library/dynamics')
subdir('pilgrim_compat')
subdir('simnet_compat')
subdir('report')
subdir('study')
subdir('live')
subdir('cli')

librouse = static_library('rouse',
  link_whole: [ports_lib, devs_lib, motion_lib, queueing_lib, model_lib, conveyor_layout_library, conveyor_plant_library,
    conveyor_reader_lib, conveyor_scene_lib, traffic_scenario_lib, traffic_road_lib, traffic_results_lib, traffic_sumo_lib,
    dynamics_lib, report_lib, study_runner_lib, study_lib, live_lib, cli_lib],
  install: true)

foreach folder : ['ports', 'devs', 'model', 'library/conveyor', 'library/traffic', 'library/dynamics', 'live', 'cli']
  install_subdir(folder / 'include/rouse', install_dir: get_option('includedir'))
endforeach

import('pkgconfig').generate(
  name: 'rouse',
  description: 'Discrete-event simulation of things that move and wait',
  libraries: ['-L${libdir}', '-lrouse', '-lcsv', '-lnng', libm],
  requires: [jansson, yaml, expat, zlib, libuv])

install_subdir('pilgrim_compat/include', install_dir: get_option('includedir'), strip_directory: true)

import('pkgconfig').generate(
  name: 'rouse-pilgrim',
  description: 'Makes a Pilgrim model a program with the command line of rouse',
  libraries: ['-L${libdir}', '-Wl,-rpath,${libdir}', '-lrouse-pilgrim', libm])

subdir('examples/kernel')
subdir('examples/conveyor')
subdir('examples/traffic')
subdir('examples/dynamics')
subdir('examples/remote')
subdir('bench')
subdir('tests')
