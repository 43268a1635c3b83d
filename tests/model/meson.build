test('model', executable('test-model', 'test_trace_csv.c', dependencies: [model_dep, scratch_dep]))
