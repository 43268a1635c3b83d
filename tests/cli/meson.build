ticker = executable('ticker', 'ticker.c', dependencies: rouse_dep)

shell_dep = declare_dependency(sources: files('shell.c'), dependencies: scratch_dep,
  compile_args: ['-DROUSE_PATH="@0@"'.format(rouse.full_path()), '-DTICKER_PATH="@0@"'.format(ticker.full_path())])

test('command',
  executable('test-cli',
    'test_outputs.c', 'test_own_kind.c', 'test_rouse.c', 'test_sumo.c',
    dependencies: shell_dep),
  depends: [rouse, ticker],
  timeout: 300)

scarce = shared_module('scarce', 'scarce.c', c_args: '-fvisibility=default', override_options: 'b_lto=false')
test('shortage', python, args: files('test_shortage.py'), depends: [rouse, scarce], timeout: 300,
  env: {'ROUSE': rouse.full_path(), 'SCARCE': get_option('b_sanitize') == 'none' ? scarce.full_path() : '',
    'PYTHONDONTWRITEBYTECODE': '1', 'PYTHONPATH': meson.project_source_root() / 'tests/report'})
