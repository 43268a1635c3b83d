traffic_results_dep = declare_dependency(dependencies: traffic_road_dep)
