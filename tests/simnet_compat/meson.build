foreach name : ['language', 'theory']
  test('simnet-' + name, python, args: files('test_@0@.py'.format(name)), depends: rouse, timeout: 300,
    env: {'ROUSE': rouse.full_path(), 'PYTHONDONTWRITEBYTECODE': '1',
      'PYTHONPATH': meson.project_source_root() / 'tests/report'})
endforeach

test('simnet-ports', executable('test-simnet-ports', 'test_ports.c', dependencies: [simnet_dep, scratch_dep]))
