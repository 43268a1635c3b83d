linked = executable('linked', 'linked.c',
  c_args: '-fvisibility=default',
  include_directories: pilgrim_include,
  link_with: librouse_pilgrim)

test('pilgrim library', python,
  args: files('test_library.py'),
  env: {'ROUSE': rouse.full_path()},
  depends: rouse,
  timeout: 300)

test('pilgrim driver',
  executable('test-pilgrim-driver',
    'sample.c', 'test_compiling.c', 'test_hosting.c', 'test_parts.c', 'test_running.c',
    c_args: ['-DLINKED_PATH="@0@"'.format(linked.full_path()),
      '-DLINKED_SOURCE="@0@"'.format(meson.current_source_dir() / 'linked.c'),
      '-DLIBRARY_PATH="@0@"'.format(librouse_pilgrim.full_path())],
    link_args: '-Wl,--export-dynamic-symbol=pilgrim_*',
    dependencies: [shell_dep, pilgrim_dep]),
  depends: [rouse, linked],
  timeout: 300)
