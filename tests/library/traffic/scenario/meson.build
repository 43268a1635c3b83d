test('traffic scenario', executable('test-traffic-scenario',
  'test_conflicts.c', 'test_demand.c', 'test_mistakes.c', 'test_router.c', 'test_signals.c', 'test_worked_out.c',
  'town.c',
  dependencies: [traffic_scenario_dep, scratch_dep]), timeout: 300)
