traffic_road_lib = static_library('traffic_road',
  'claims.c', 'comers.c', 'commands.c', 'courtesy.c', 'demand.c', 'departure.c', 'draws.c', 'driving.c', 'edge_speeds.c', 'entry.c',
  'events.c', 'fitting.c', 'following.c', 'foresight.c', 'giving_way.c', 'gridlock.c', 'insertion_queue.c', 'itinerary.c', 'junction.c', 'lane_change.c',
  'obstacles.c', 'ports.c', 'record.c', 'routing.c', 'run.c', 'sight.c', 'signal.c', 'trip_plans.c',
  'urges.c', 'vehicle.c', 'waking.c', 'zones.c',
  dependencies: [traffic_scenario_dep, motion_dep, process_dep])

traffic_road_dep = declare_dependency(link_with: traffic_road_lib, dependencies: [traffic_scenario_dep, motion_dep, process_dep])
