traffic_scenario_dep = declare_dependency(dependencies: traffic_base)
