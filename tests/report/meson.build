test('report', executable('test-report', 'test_text_report.c', dependencies: [report_dep, criterion]))

crowd = executable('crowd', 'crowd.c', dependencies: rouse_dep)

test('system pages', python, args: files('test_system_pages.py'), depends: rouse, timeout: 600,
  env: {'ROUSE': rouse.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'})

test('report pages', python, args: files('test_pages.py'), depends: [rouse, crowd], timeout: 600,
  env: {'ROUSE': rouse.full_path(), 'CROWD': crowd.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'})
