test('process', executable('test-process', 'test_blocks.c', 'test_boundary.c', 'test_waiting_line.c',
  'test_jams.c', 'test_wait_graph.c',
  dependencies: [process_dep, criterion]))

test('process example', python, args: files('test_example.py'), env: {'DAIRY': dairy_example.full_path()},
  depends: dairy_example)
