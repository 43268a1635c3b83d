traffic_road_dep = declare_dependency(dependencies: traffic_scenario_dep)
