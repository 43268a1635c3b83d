test('process', executable('test-process', 'test_blocks.c', 'test_boundary.c', 'test_waiting_line.c',
  dependencies: [process_dep, criterion]))
