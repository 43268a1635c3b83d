dynamics_include = include_directories('include')

dynamics_lib = static_library('dynamics', 'figures.c', 'flow.c', 'net_flow.c', 'stock.c', 'stock_ports.c', 'system.c',
  include_directories: dynamics_include,
  dependencies: [model_dep, motion_dep])

dynamics_dep = declare_dependency(link_with: dynamics_lib, include_directories: dynamics_include,
  dependencies: [model_dep, motion_dep])
