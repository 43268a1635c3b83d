test('conveyor ports', executable('test-conveyor-ports',
  'works.c', 'test_commands.c', 'test_cuts.c', 'test_entities.c', 'test_rings.c', 'test_stations.c',
  dependencies: [conveyor_dep, scratch_dep]), timeout: 300)
