traffic_base = declare_dependency(include_directories: include_directories('include'), dependencies: model_dep)

subdir('scenario')
subdir('road')
subdir('results')
subdir('sumo')
subdir('variants')

traffic_dep = declare_dependency(
  dependencies: [traffic_variants_dep, traffic_sumo_dep, traffic_results_dep, traffic_road_dep, traffic_scenario_dep])
