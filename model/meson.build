model_include = include_directories('include')
model_lib = static_library('rouse-model',
  files('distribution.c', 'arena.c', 'name_map.c'),
  include_directories: [root, model_include],
  dependencies: [devs_dep, jansson, libm])
model_dep = declare_dependency(link_with: model_lib, include_directories: [root, model_include],
  dependencies: [devs_dep, jansson, libm])
