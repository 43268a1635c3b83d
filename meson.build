project('rouse', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c17', 'buildtype=release', 'warning_level=3', 'b_lto=true'])

cc = meson.get_compiler('c')
is_whole = not get_option('kernel_only')

# Without contraction, a run gives the same bits on every processor. Only the public headers make a name visible.
add_project_arguments(
  cc.get_supported_arguments('-ffp-contract=off', '-fno-math-errno', '-fno-semantic-interposition',
    '-fvisibility=hidden', '-Wshadow', '-Wstrict-prototypes', '-Wvla'),
  '-D_XOPEN_SOURCE=700',
  language: 'c')

# The models are written as many small functions. Inlining more of them saves a tenth of a conveyor run.
inlining = cc.get_id() == 'gcc' ? ['--param=inline-unit-growth=200', '--param=max-inline-insns-auto=120'] : []
add_project_arguments(inlining, language: 'c')
add_project_link_arguments(inlining, language: 'c')

root = include_directories('.')
libm = cc.find_library('m', required: false)

# From the lowest floor up. Each folder defines NAME_dep for the floors above it.
subdir('ports')
subdir('devs')

if is_whole
  jansson = dependency('jansson')
  yaml = dependency('yaml-0.1')
  expat = dependency('expat', version: '>= 2.4.0')
  zlib = dependency('zlib')
  libuv = dependency('libuv', version: '>= 1.44.0')
  csv = cc.find_library('csv', has_headers: 'csv.h', static: false)
  nng = cc.find_library('nng', has_headers: 'nng/nng.h')
  embed = executable('embed', 'tools/embed.c', native: true)

  subdir('base')
  subdir('model')
  subdir('library/motion')
  subdir('library/process')
  subdir('library/conveyor')
  subdir('library/traffic')
  subdir('library/dynamics')
  subdir('pilgrim_compat')
  subdir('simnet_compat')
  subdir('system')
  subdir('report')
  subdir('study')
  subdir('api')
  subdir('live')
  subdir('cli')
endif

subdir('packaging')

if is_whole and not meson.is_subproject() and not get_option('tests').disabled()
  subdir('examples/kernel')
  subdir('examples/conveyor')
  subdir('examples/traffic')
  subdir('examples/dynamics')
  subdir('examples/coupled')
  subdir('examples/remote')
  subdir('bench')
  subdir('tests')
endif
