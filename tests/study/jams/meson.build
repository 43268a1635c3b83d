jams_env = study_env + {'PYTHONPATH': meson.current_source_dir() / '..'}

test('study jams', python, args: files('test_jams.py'), env: jams_env, depends: rouse, timeout: 600)
