pilgrim_engine_lib = static_library('pilgrim_engine',
  'arguments.c', 'blocking.c', 'coordinator.c', 'dispatcher.c', 'draws.c', 'families.c', 'faults.c', 'figures.c',
  'frame.c', 'generator.c', 'lines.c', 'moves.c', 'nodes.c', 'part.c',
  'part_nodes.c', 'passages.c', 'ports.c',
  'process.c', 'questions.c', 'series.c',
  'server.c', 'signals.c', 'transacts.c',
  dependencies: [pilgrim_space_dep, process_dep])

pilgrim_engine_dep = declare_dependency(link_with: pilgrim_engine_lib, dependencies: [pilgrim_space_dep, process_dep])
