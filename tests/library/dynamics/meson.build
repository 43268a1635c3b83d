test('dynamics', executable('test-dynamics', 'test_dynamics.c', 'test_ports.c',
  dependencies: [dynamics_dep, criterion]), timeout: 120)

test('dynamics-examples', python, args: files('test_examples.py'), depends: [cooling_example, tank_example],
  env: {'COOLING': cooling_example.full_path(), 'TANK': tank_example.full_path(), 'PYTHONDONTWRITEBYTECODE': '1',
    'PYTHONPATH': meson.project_source_root() / 'tests/report'})
