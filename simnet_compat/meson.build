simnet_include = include_directories('include')

simnet_lib = static_library('simnet',
  'engine/arithmetic.c', 'engine/atomics.c', 'engine/choices.c', 'engine/evaluate.c', 'engine/jam.c', 'engine/moves.c',
  'engine/ports.c', 'engine/turns.c', 'kind.c', 'run.c',
  'reader/branches.c', 'reader/expressions.c', 'reader/feeders.c', 'reader/frame.c', 'reader/nodes.c',
  'reader/phrases.c', 'reader/statements.c', 'results/figures.c', 'results/report.c',
  include_directories: simnet_include,
  dependencies: [model_dep, process_dep])

simnet_dep = declare_dependency(link_with: simnet_lib, include_directories: simnet_include,
  dependencies: [model_dep, process_dep])
