test('process', executable('test-process', 'test_waiting_line.c', dependencies: [process_dep, devs_dep, criterion]))
