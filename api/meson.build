api_include = include_directories('include')
api_needs = [report_dep, study_dep, conveyor_dep, traffic_dep, pilgrim_dep, simnet_dep, system_dep,
  improve_dep, jams_dep, storage_dep]

# Without the libraries, some of which would be copied whole into each archive.
api_headers = [declare_dependency(include_directories: api_include)]
foreach need : api_needs
  api_headers += need.partial_dependency(compile_args: true, includes: true)
endforeach

api_lib = static_library('api',
  'adding.c', 'catalogue.c', 'conducting.c', 'loading.c', 'options.c', 'outputs.c', 'results.c', 'simulation.c',
  dependencies: api_headers)

api_dep = declare_dependency(link_with: api_lib, include_directories: api_include, dependencies: api_needs)
