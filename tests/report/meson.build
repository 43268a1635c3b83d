test('report', executable('test-report', 'test_text_report.c', dependencies: [report_dep, criterion]))

test('report pages', python, args: files('test_pages.py'), depends: rouse, timeout: 600,
  env: {'ROUSE': rouse.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'})
