test('report', executable('test-report', 'test_text_report.c', dependencies: [report_dep, criterion]))
