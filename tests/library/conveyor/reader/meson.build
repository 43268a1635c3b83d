test('conveyor reader', executable('test-conveyor-reader',
  'sample.c', 'test_keys.c', 'test_mistakes.c', 'test_patterns.c', 'test_spellings.c',
  dependencies: [conveyor_reader_dep, scratch_dep]), timeout: 300)

test('conveyor notes', python, args: files('test_notes.py'), env: {'BUILD': meson.project_build_root()}, depends: rouse)

# The system's Python is the one that sees the distribution's jsonschema and yaml.
system_python = find_program('/usr/bin/python3', 'python3', required: false, disabler: true)
test('conveyor schema', system_python, args: files('test_schema.py'), env: {'ROUSE': rouse.full_path()}, depends: rouse,
  timeout: 120)
