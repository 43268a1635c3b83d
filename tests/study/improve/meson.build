improve_env = study_env + {'PYTHONPATH': meson.current_source_dir() / '..'}

test('improve', python, args: files('test_improve.py'), env: improve_env, depends: [dice, rouse], timeout: 300)
test('improve roads', python, args: files('test_roads.py'), env: improve_env, depends: [dice, rouse], timeout: 300)
