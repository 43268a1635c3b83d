test('ports', executable('test-ports',
  'test_fifo.c', 'test_links.c', 'test_spec.c',
  dependencies: [ports_dep, criterion]))
