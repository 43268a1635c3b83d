tutorial_env = {
  'ROUSE': rouse.full_path(),
  'PKG_CONFIG_PATH': meson.project_build_root() / 'meson-uninstalled',
  'PYTHONDONTWRITEBYTECODE': '1',
}

test('tutorials', python, args: files('test_tutorials.py'), env: tutorial_env, depends: [rouse, librouse], timeout: 300)
