cli_include = include_directories('include')

cli_lib = static_library('cli',
  'arguments.c', 'command.c', 'help.c', 'outputs.c', 'progress.c', 'signals.c',
  c_args: '-DROUSE_VERSION="@0@"'.format(meson.project_version()),
  include_directories: cli_include,
  dependencies: report_dep)

cli_dep = declare_dependency(link_with: cli_lib, include_directories: cli_include, dependencies: report_dep)

rouse = executable('rouse', 'main.c', dependencies: [cli_dep, conveyor_dep, traffic_dep], install: true)
