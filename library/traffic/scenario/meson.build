traffic_scenario_lib = static_library('traffic_scenario',
  'actuation.c', 'carrying.c', 'catalogue.c', 'classes.c', 'conflicts.c', 'connections.c', 'demand.c', 'draft.c',
  'edges.c', 'geometry.c', 'landmarks.c', 'links.c', 'lookup.c', 'memo.c', 'network.c', 'plans.c', 'right_of_way.c',
  'roadside.c', 'router.c', 'routes.c', 'scenario.c', 'search.c', 'settling.c', 'signals.c', 'trips.c', 'types.c',
  'ways.c',
  dependencies: traffic_base)

traffic_scenario_dep = declare_dependency(link_with: traffic_scenario_lib, dependencies: traffic_base)
