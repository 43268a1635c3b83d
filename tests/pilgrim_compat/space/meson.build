test('pilgrim-space', executable('test-pilgrim-space', 'test_distances.c', 'test_points.c', 'test_tours.c',
  dependencies: [pilgrim_space_dep, scratch_dep]))
