test('conveyor reader', executable('test-conveyor-reader',
  'sample.c', 'test_keys.c', 'test_mistakes.c', 'test_patterns.c', 'test_spellings.c',
  dependencies: [conveyor_reader_dep, scratch_dep]), timeout: 300)

test('conveyor notes', python, args: files('test_notes.py'), env: {'BUILD': meson.project_build_root()}, depends: rouse)
