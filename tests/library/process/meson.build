test('process', executable('test-process', 'test_blocks.c', 'test_boundary.c', 'test_waiting_line.c',
  'test_jams.c', 'test_wait_graph.c',
  dependencies: [process_dep, criterion]))
