scratch_dep = declare_dependency(sources: files('scratch.c'), dependencies: [model_dep, criterion])

test('model', executable('test-model',
  'test_distribution.c', 'test_quantities.c', 'test_ranking.c', 'test_table_file.c', 'test_text.c',
  'test_trace_csv.c',
  dependencies: scratch_dep))
