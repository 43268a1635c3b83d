test('improve', python, args: files('test_improve.py'),
  env: study_env + {'PYTHONPATH': meson.current_source_dir() / '..'}, depends: [dice, rouse], timeout: 300)
