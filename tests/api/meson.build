# Linked with librouse, as a user's program is.
test('api',
  executable('test-api', 'test_adding.c', 'test_experiments.c', 'test_running.c',
    c_args: ['-DROUSE_PATH="@0@"'.format(rouse.full_path()),
      '-DEXAMPLES="@0@/"'.format(meson.project_source_root() / 'examples')],
    dependencies: [rouse_dep, scratch_dep, dependency('threads')]),
  depends: rouse,
  env: {'XDG_STATE_HOME': meson.current_build_dir() / 'state', 'XDG_CACHE_HOME': meson.current_build_dir() / 'cache'},
  timeout: 300)
