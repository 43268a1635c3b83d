system_include = include_directories('include')

system_lib = static_library('system',
  'changes.c', 'counts.c', 'couplings.c', 'ending.c', 'excerpt.c', 'files.c', 'jam.c', 'kind.c', 'leaves.c', 'outline.c',
  'ports.c', 'reader.c', 'results.c', 'run.c',
  include_directories: system_include,
  dependencies: process_dep)

system_dep = declare_dependency(link_with: system_lib, include_directories: system_include, dependencies: process_dep)
