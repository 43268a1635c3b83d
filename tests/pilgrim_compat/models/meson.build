test('Pilgrim models',
  executable('test-pilgrim-models',
    'rig.c',
    'test_channels.c', 'test_families.c', 'test_faults.c', 'test_hosting.c', 'test_jams.c', 'test_processes.c',
    'test_properties.c', 'test_service.c', 'test_stocks.c', 'test_theory.c',
    dependencies: [pilgrim_engine_dep, scratch_dep]),
  timeout: 300)

# The examples are also compiled here, so that the project's warnings and the analyser see them.
static_library('pilgrim_examples',
  files('../../../examples/pilgrim/bank.c', '../../../examples/pilgrim/helicopter.c',
    '../../../examples/pilgrim/repair_shop.c', '../../../examples/systems/office.c'),
  dependencies: pilgrim_base)

test('Pilgrim examples', python,
  args: files('test_examples.py'),
  env: {'BUILD': meson.project_build_root()},
  depends: rouse,
  timeout: 300)
