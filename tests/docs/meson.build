# The tutorials' pkg-config finds the library where it is built.
include_flags = ''
foreach folder : public_folders
  include_flags += ' -I' + meson.project_source_root() / folder / 'include'
endforeach
configure_file(input: 'rouse.pc.in', output: 'rouse.pc',
  configuration: {'includes': include_flags, 'libdir': meson.project_build_root() / 'packaging'})

test('tutorials', python, args: files('test_tutorials.py'), depends: [rouse, librouse], timeout: 300,
  env: {'ROUSE': rouse.full_path(), 'PKG_CONFIG_PATH': meson.current_build_dir(), 'PYTHONDONTWRITEBYTECODE': '1',
    'CFLAGS_FOR_TESTS': get_option('b_sanitize') == 'none' ? '' : '-fsanitize=' + get_option('b_sanitize')})

test('links', python, args: files('test_links.py'))
