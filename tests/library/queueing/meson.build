test('queueing', executable('test-queueing', 'test_waiting_line.c', dependencies: [queueing_dep, devs_dep, criterion]))
