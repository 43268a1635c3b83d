shop = executable('shop', 'shop.c', dependencies: rouse_dep)

foreach name : ['live', 'remote']
  test(name, python, args: files('test_@0@.py'.format(name)), depends: [rouse, shop, gate_control, signal_control],
    timeout: 300,
    env: {'ROUSE': rouse.full_path(), 'SHOP': shop.full_path(), 'GATE_CONTROL': gate_control.full_path(),
      'SIGNAL_CONTROL': signal_control.full_path(), 'PYTHONDONTWRITEBYTECODE': '1',
      'PYTHONPATH': meson.project_source_root() / 'tests/report:' + meson.project_source_root() / 'examples/remote'})
endforeach
