test('pilgrim-results', executable('test-pilgrim-results', 'sample.c', 'test_json.c', 'test_report.c', 'test_summary.c',
  dependencies: [pilgrim_results_dep, scratch_dep]))
