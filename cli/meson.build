cli_include = include_directories('include')

cli_lib = static_library('cli',
  'arguments.c', 'command.c', 'help.c', 'inquire.c', 'job.c', 'pause.c', 'program.c', 'progress.c',
  'signals.c', 'starter.c', 'watching.c',
  c_args: '-DROUSE_VERSION="@0@"'.format(meson.project_version()),
  include_directories: cli_include,
  dependencies: [live_dep, api_headers])

cli_dep = declare_dependency(link_with: cli_lib, include_directories: cli_include, dependencies: [api_dep, live_dep])

junction_files = ['traffic/junction/demand.rou.xml', 'traffic/junction/signal.con.xml']
foreach design : ['signal', 'roundabout']
  foreach suffix : ['.sumocfg', '.net.xml', '.netccfg', '.nod.xml', '.edg.xml']
    junction_files += 'traffic/junction' / design + suffix
  endforeach
endforeach
system_files = []
foreach name : ['supply-chain.yaml', 'office.c', 'plant.yaml', 'depot.yaml', 'town.sumocfg', 'town.net.xml',
    'town.rou.xml', 'town.netccfg', 'town.nod.xml', 'town.edg.xml']
  system_files += 'systems' / name
endforeach
starter_files = {
  'conveyor': ['conveyor/line.yaml'],
  'traffic': junction_files,
  'pilgrim': ['pilgrim/bank.c'],
  'simnet': ['simnet/depot.sim'],
  'system': system_files,
  'c': ['kernel/queue.c'],
}
starters = []
foreach kind, names : starter_files
  paths = []
  foreach name : names
    paths += '../examples' / name
  endforeach
  starters += custom_target(input: paths, output: 'starter_@0@.c'.format(kind),
    command: [embed, 'starter_' + kind, '@INPUT@'], capture: true)
endforeach

# A compiled Pilgrim model sees these symbols and no others, so its own names are its own.
rouse = executable('rouse', 'main.c', starters,
  dependencies: cli_dep,
  link_args: '-Wl,--export-dynamic-symbol=pilgrim_*',
  install: true)

librouse_pilgrim = shared_library('rouse-pilgrim', 'pilgrim_main.c',
  dependencies: cli_dep,
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'pilgrim.map',
  link_depends: 'pilgrim.map',
  override_options: 'b_lundef=false', # the program supplies pilgrim_model()
  soversion: 0,
  install: true)
