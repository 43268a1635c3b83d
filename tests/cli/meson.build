ticker = executable('ticker', 'ticker.c', dependencies: cli_dep)

shell_dep = declare_dependency(sources: files('shell.c'), dependencies: scratch_dep,
  compile_args: ['-DROUSE_PATH="@0@"'.format(rouse.full_path()), '-DTICKER_PATH="@0@"'.format(ticker.full_path())])

test('command',
  executable('test-cli',
    'test_outputs.c', 'test_own_kind.c', 'test_rouse.c',
    dependencies: shell_dep),
  depends: [rouse, ticker],
  timeout: 300)
