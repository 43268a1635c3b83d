ticker = executable('ticker', 'ticker.c', dependencies: cli_dep)

test('command',
  executable('test-cli',
    'shell.c', 'test_outputs.c', 'test_own_kind.c', 'test_rouse.c',
    c_args: ['-DROUSE_PATH="@0@"'.format(rouse.full_path()), '-DTICKER_PATH="@0@"'.format(ticker.full_path())],
    dependencies: scratch_dep),
  depends: [rouse, ticker],
  timeout: 300)
