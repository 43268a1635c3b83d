test('devs', executable('test-devs',
  'kernel_engine.c', 'random_world.c', 'slow_simulator.c',
  'test_event_set.c', 'test_random_models.c',
  dependencies: [devs_dep, criterion]), timeout: 300)
