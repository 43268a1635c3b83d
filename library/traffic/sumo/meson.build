traffic_sumo_dep = declare_dependency(dependencies: traffic_results_dep)
