traffic_variants_lib = static_library('traffic_variants',
  'carried_files.c', 'configuration.c', 'rereading.c', 'retiming.c', 'splits.c', 'timing.c', 'widening.c',
  dependencies: traffic_sumo_dep)

traffic_variants_dep = declare_dependency(link_with: traffic_variants_lib, dependencies: traffic_sumo_dep)
